package com.jogamp.opencl;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.StreamCorruptedException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The end of a saved configuration: the platform's ICD suffix, then each device's name and binary.
 *
 * <p>A checksum follows, since drivers may crash on a damaged binary. JogAmp's releases write none, and pass over it.
 */
final class SavedBinaries {
    private static final int HAS_CHECKSUM = 1;

    private final String icdSuffix;
    private final List<String> deviceNames = new ArrayList<>();
    private final List<byte[]> binaries = new ArrayList<>();

    private SavedBinaries(String icdSuffix) {
        this.icdSuffix = icdSuffix;
    }

    static void write(ObjectOutputStream out, Map<CLDevice, byte[]> binaries, String text) throws IOException {
        CLDevice first =
                binaries.isEmpty() ? null : binaries.keySet().iterator().next();
        out.writeUTF(
                first != null && first.isICDAvailable() ? first.getPlatform().getICDSuffix() : "");
        out.writeInt(binaries.size());
        for (Map.Entry<CLDevice, byte[]> entry : binaries.entrySet()) {
            out.writeUTF(entry.getKey().getName());
            out.writeInt(entry.getValue().length);
            out.write(entry.getValue());
        }
        out.write(HAS_CHECKSUM);
        out.writeLong(checksum(text, binaries.values()));
    }

    static SavedBinaries read(ObjectInputStream in, String text) throws IOException {
        SavedBinaries saved = new SavedBinaries(in.readUTF());
        for (int left = readCount(in); left > 0; left--) {
            saved.deviceNames.add(in.readUTF());
            saved.binaries.add(readBinary(in));
        }
        if (in.read() >= 0 && in.readLong() != checksum(text, saved.binaries)) {
            throw new StreamCorruptedException("its checksum is wrong");
        }
        return saved;
    }

    private static long checksum(String text, Collection<byte[]> binaries) {
        CRC32 sum = new CRC32();
        sum.update(text.getBytes(StandardCharsets.UTF_8));
        for (byte[] binary : binaries) {
            sum.update(binary);
        }
        return sum.getValue();
    }

    private static int readCount(ObjectInputStream in) throws IOException {
        int count = in.readInt();
        if (count < 0) {
            throw new StreamCorruptedException("a length of " + count);
        }
        return count;
    }

    /** Reads in pieces, so that a damaged length costs no more memory than the file holds. */
    private static byte[] readBinary(ObjectInputStream in) throws IOException {
        ByteArrayOutputStream binary = new ByteArrayOutputStream();
        byte[] piece = new byte[8192];
        for (int left = readCount(in); left > 0; left -= piece.length) {
            int length = Math.min(left, piece.length);
            in.readFully(piece, 0, length);
            binary.write(piece, 0, length);
        }
        return binary.toByteArray();
    }

    /** The binaries of the first platform that has some of the saved devices. */
    Map<CLDevice, byte[]> matchingThisMachine() {
        if (!deviceNames.isEmpty()) {
            for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
                if (icdSuffix.isEmpty()
                        || (platform.isExtensionAvailable("cl_khr_icd") && icdSuffix.equals(platform.getICDSuffix()))) {
                    Map<CLDevice, byte[]> found = matching(Arrays.asList(platform.listCLDevices()));
                    if (!found.isEmpty()) {
                        return found;
                    }
                }
            }
        }
        return new LinkedHashMap<>();
    }

    /** Gives each saved binary to a device of its name. Identical cards each get one. */
    Map<CLDevice, byte[]> matching(List<CLDevice> devices) {
        Map<CLDevice, byte[]> found = new LinkedHashMap<>();
        for (int i = 0; i < deviceNames.size(); i++) {
            for (CLDevice device : devices) {
                if (!found.containsKey(device) && device.getName().equals(deviceNames.get(i))) {
                    found.put(device, binaries.get(i));
                    break;
                }
            }
        }
        return found;
    }
}
