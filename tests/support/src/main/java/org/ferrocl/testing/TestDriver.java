package org.ferrocl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Watches, breaks and disguises the real driver, in a JVM that {@link Fork#withTestDriver} started.
 *
 * <p>Call the {@code pose} and {@code add} methods before the program's first OpenCL call, as libraries remember what
 * they saw. Functions go by their C names, and {@link #ANY} stands for all. A program that cannot call this class gives
 * the commands in {@code FERROCL_TEST_DRIVER}, such as {@code "gpu; idle"}.
 */
public final class TestDriver {
    public static final String ANY = "*";

    private static final int CL_OUT_OF_HOST_MEMORY = -6;

    static {
        String library = System.getenv("OPENCL_LAYERS");
        if (library == null) {
            throw new IllegalStateException("The test driver needs a JVM from Fork.withTestDriver()");
        }
        System.load(library);
    }

    /** The kinds of object that are counted. Of devices, only sub-devices are. */
    public enum Kind {
        DEVICE,
        CONTEXT,
        QUEUE,
        MEM,
        PROGRAM,
        KERNEL,
        EVENT,
        SAMPLER
    }

    /** Host memory, from its address. */
    public record Range(long address, long size) {}

    private TestDriver() {}

    /** Makes every device a discrete NVIDIA GPU: see {@link #hostRanges}. */
    public static void poseAsGpu() {
        tell("gpu");
    }

    /** Makes every platform one of that version. Calling a newer function ends the process, as it would there. */
    public static void poseAsVersion(int major, int minor) {
        tell("version", major, minor);
    }

    /**
     * Advertises {@code cl_khr_gl_sharing} and {@code cl_khr_gl_event}, and takes any GL context. Each GL name but 0 is a
     * buffer of 4096 bytes, or an RGBA8 image of 16 by 16 (by 4), unless {@link #defineGlObject} says otherwise.
     */
    public static void poseWithGlSharing() {
        tell("gl");
    }

    /** Gives a GL name its size. A buffer's width is in bytes. */
    public static void defineGlObject(int name, long width, long height, long depth) {
        tell("gl-object", Integer.toUnsignedLong(name), width, height, depth);
    }

    /** Advertises every extension in the table of entry points, and swallows their functions. */
    public static void poseWithEveryExtension() {
        tell("extensions");
    }

    /** Lists first a platform on which every call fails. */
    public static void addBrokenPlatform(int status) {
        tell("broken-platform", status, false);
    }

    /** Lists first a platform, named "Broken", that describes itself but fails to list its devices. */
    public static void addPlatformWithBrokenDevices(int status) {
        tell("broken-platform", status, true);
    }

    /**
     * Makes commands, kernel arguments, flush, finish and event calls return at once, unseen by the rest of this class.
     * Events are complete and call back at once; a mapping points to 64 KiB of scratch memory.
     */
    public static void idle(boolean idle) {
        tell(idle ? "idle" : "busy");
    }

    /** Undoes the memory limit, failures, swallowing and recording, and counts calls from 0 again. */
    public static void reset() {
        tell("reset");
    }

    /** Fails each creation that would take {@link #deviceBytes} past the limit. */
    public static void limitMemory(long bytes) {
        tell("memory", bytes);
    }

    /** Fails every call of the function from now on. A failed release still releases. */
    public static void fail(String function, int status) {
        tell("fail", function, status, 0, Long.MAX_VALUE);
    }

    /** Fails one call of the function: the next one if {@code n} is 1. */
    public static void failNth(String function, long n, int status) {
        tell("fail", function, status, n - 1, 1);
    }

    /** Fails the next build without calling its listener. */
    public static void refuseNextBuild() {
        failNth("clBuildProgram", 1, CL_OUT_OF_HOST_MEMORY);
    }

    /** The functions that were failed on request, in order. */
    public static List<String> failed() {
        return tell("failed").toList();
    }

    /**
     * Makes the functions succeed without reaching the driver. Their arguments may then be made up: any value below
     * 65,536 is neither followed as a pointer nor, as a handle, passed on by any function. The same holds for the
     * handles that swallowed calls return. Asked for its device or platform, a made-up object names the first real one.
     */
    public static void swallow(String... functions) {
        for (String function : functions) {
            tell("swallow", function);
        }
    }

    /** Starts a new recording. */
    public static void record() {
        tell("record");
    }

    /** Takes the calls that were recorded since the last look. */
    public static List<DriverCall> recorded() {
        return tell("recorded").map(DriverCall::parse).toList();
    }

    /** As {@link #recorded()}, dropping the calls of other functions. */
    public static List<DriverCall> recorded(String function) {
        return recorded().stream().filter(call -> call.name().equals(function)).toList();
    }

    /** How often the function was called, recording or not. */
    public static long count(String function) {
        return number("count", function);
    }

    /** How many objects of each kind the program holds. Kinds with none are left out. */
    public static Map<Kind, Long> live() {
        return tell("live")
                .map(kind -> Kind.valueOf(kind.toUpperCase(Locale.ROOT)))
                .collect(Collectors.groupingBy(kind -> kind, () -> new EnumMap<>(Kind.class), Collectors.counting()));
    }

    public static long live(Kind kind) {
        return live().getOrDefault(kind, 0L);
    }

    /** How often the program released an object that it did not hold. */
    public static long strayReleases() {
        return number("stray-releases");
    }

    /** The size of the live memory objects, without sub-buffers and {@link #hostRanges}. */
    public static long deviceBytes() {
        return number("device-bytes");
    }

    /** The memory under the live {@code CL_MEM_USE_HOST_PTR} buffers, by address: what an NVIDIA driver would pin. */
    public static List<Range> hostRanges() {
        return tell("host-ranges")
                .map(line -> line.split(" ", -1))
                .map(words -> new Range(Long.parseLong(words[0]), Long.parseLong(words[1])))
                .sorted(Comparator.comparingLong(Range::address))
                .toList();
    }

    /**
     * Calls the error callback of a context, or of every context for 0, from a thread of the driver, and waits for it.
     *
     * @return how many callbacks were called
     */
    public static long fireContextError(long context, String message, byte[] privateInfo) {
        return number("context-error", context, true, hex(message.getBytes(UTF_8)), hex(privateInfo));
    }

    /** As {@link #fireContextError}, on the calling thread. */
    public static long fireContextErrorHere(long context, String message, byte[] privateInfo) {
        return number("context-error", context, false, hex(message.getBytes(UTF_8)), hex(privateInfo));
    }

    private static String hex(byte[] bytes) {
        return "x" + HexFormat.of().formatHex(bytes);
    }

    private static long number(Object... words) {
        return Long.parseLong(tell(words).findFirst().orElseThrow());
    }

    private static Stream<String> tell(Object... words) {
        return run(Stream.of(words).map(String::valueOf).collect(Collectors.joining(" ")))
                .lines();
    }

    private static native String run(String command);
}
