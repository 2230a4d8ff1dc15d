package com.jogamp.opencl;

/** The OpenCL version of a platform, a device or its compiler. Order goes by number, equality by the full text. */
public class CLVersion implements Comparable<CLVersion> {
    public static final CLVersion CL_1_0 = new CLVersion("OpenCL 1.0");
    public static final CLVersion CL_1_1 = new CLVersion("OpenCL 1.1");
    public static final CLVersion CL_1_2 = new CLVersion("OpenCL 1.2");
    public static final CLVersion CL_2_0 = new CLVersion("OpenCL 2.0");
    public static final CLVersion CL_2_1 = new CLVersion("OpenCL 2.1");

    /** The text as the driver gave it. */
    public final String fullversion;

    /** Empty, as in JogAmp's releases. The vendor's part is in {@link #fullversion}. */
    public final String implversion;

    public final short minor;
    public final short major;

    /** Parses {@code OpenCL [C] major.minor [vendor's text]}. */
    protected CLVersion(String version) {
        int dot = version.indexOf('.');
        int start = dot;
        while (start > 0 && Character.isDigit(version.charAt(start - 1))) {
            start--;
        }
        int end = dot + 1;
        while (end < version.length() && Character.isDigit(version.charAt(end))) {
            end++;
        }
        if (start == dot || end == dot + 1) {
            throw new IllegalStateException("\"" + version + "\" is not an OpenCL version");
        }
        fullversion = version;
        implversion = "";
        major = Short.parseShort(version.substring(start, dot));
        minor = Short.parseShort(version.substring(dot + 1, end));
    }

    @Override
    public int compareTo(CLVersion other) {
        return compareTo(other.major, other.minor);
    }

    private int compareTo(int otherMajor, int otherMinor) {
        return major != otherMajor ? Integer.compare(major, otherMajor) : Integer.compare(minor, otherMinor);
    }

    public boolean isAtLeast(CLVersion other) {
        return compareTo(other) >= 0;
    }

    public boolean isAtLeast(int major, int minor) {
        return compareTo(major, minor) >= 0;
    }

    public boolean isEqual(CLVersion other) {
        return compareTo(other) == 0;
    }

    public boolean isEqual(int major, int minor) {
        return compareTo(major, minor) == 0;
    }

    /** The version without the vendor's part, such as {@code OpenCL 1.2}. */
    public String getSpecVersion() {
        return "OpenCL " + major + '.' + minor;
    }

    public String getFullVersion() {
        return fullversion;
    }

    public String getImplVersion() {
        return implversion;
    }

    public short getMajor() {
        return major;
    }

    public short getMinor() {
        return minor;
    }

    @Override
    public String toString() {
        return fullversion;
    }

    @Override
    public int hashCode() {
        return fullversion.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CLVersion && fullversion.equals(((CLVersion) other).fullversion);
    }
}
