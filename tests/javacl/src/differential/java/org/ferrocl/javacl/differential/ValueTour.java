package org.ferrocl.javacl.differential;

import static org.ferrocl.javacl.differential.Transcript.action;
import static org.ferrocl.javacl.differential.Transcript.text;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.CLSampler;
import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.IOUtils;
import com.nativelibs4java.util.NIOUtils;
import com.nativelibs4java.util.Pair;
import com.nativelibs4java.util.ValuedEnum;
import com.nativelibs4java.util.ValuedEnums;
import java.io.StringReader;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** What needs no driver: enums, exceptions, formats and the utilities. */
final class ValueTour {
    private ValueTour() {}

    static void run() {
        enums();
        for (int status = -70; status <= 0; status++) {
            int code = status;
            action("status " + code, () -> CLException.error(code));
        }
        action("status of GL sharing", () -> CLException.error(-1000));
        pairs();
        buffers();
        value("line ends", () -> IOUtils.readText(new StringReader("a\r\nb\rc")));
    }

    private static void enums() {
        Stream.of(
                        CLContext.class,
                        CLDevice.class,
                        CLEvent.class,
                        CLImageFormat.class,
                        CLMem.class,
                        CLPlatform.class,
                        CLSampler.class)
                .flatMap(outer -> Arrays.stream(outer.getDeclaredClasses()))
                .filter(Class::isEnum)
                .sorted(Comparator.comparing(Class::getName))
                .forEach(type -> value(
                        type.getName(),
                        () -> Arrays.stream(type.getEnumConstants())
                                .map(constant ->
                                        constant + (constant instanceof ValuedEnum valued ? "=" + valued.value() : ""))
                                .toList()));
        for (ChannelDataType type : ChannelDataType.values()) {
            value(
                    "formats of " + type + ", " + type.SIZE + " bits",
                    () -> Arrays.stream(ChannelOrder.values())
                            .map(order -> new CLImageFormat(order, type))
                            .filter(CLImageFormat::isIntBased)
                            .toList());
        }
        for (CLMem.Usage usage : CLMem.Usage.values()) {
            value("flags of " + usage, () -> usage.getIntFlags() + " " + usage.getFlags());
        }
        value("unknown constant", () -> CLMem.MapFlags.getEnum(77));
        value("set of bits", () -> CLDevice.Type.getEnumSet(6));
        value("bits of a set", () -> CLMem.Flags.getValue(EnumSet.of(CLMem.Flags.ReadOnly, CLMem.Flags.UseHostPtr)));
        value("common bits", () -> ValuedEnums.and(EnumSet.of(CLMem.MapFlags.Read, CLMem.MapFlags.ReadWrite)));
        value("constant without a value", () -> EnumValues.getValue(CLMem.Usage.Input));
    }

    private static void pairs() {
        for (Pair<Integer, Integer> pair : List.of(new Pair<>(1, 2), new Pair<>(3, 0), new Pair<Integer, Integer>())) {
            value(
                    pair.toString(),
                    () -> List.of(
                            pair.isFull(),
                            pair.isEmpty(),
                            pair.hashCode(),
                            pair.equals(new Pair<>(1, 2)),
                            pair.compareTo(new Pair<>(1, 3))));
        }
    }

    private static IntBuffer window() {
        return IntBuffer.wrap(new int[] {1, 2, 3, 4, 5}).position(1).limit(4);
    }

    private static void buffers() {
        for (Class<?> element :
                List.of(byte.class, Short.class, int.class, Long.class, float.class, Double.class, String.class)) {
            value("buffers of " + element, () -> {
                Class<? extends Buffer> type = NIOUtils.getBufferClass(element);
                Buffer direct = NIOUtils.directBuffer(3, ByteOrder.BIG_ENDIAN, type);
                NIOUtils.put(direct, 1, 3.7);
                Object second = NIOUtils.get(direct, 1);
                return List.of(
                        NIOUtils.getPrimitiveClass(type),
                        direct,
                        second,
                        NIOUtils.getSizeInBytes(direct),
                        NIOUtils.getByteOrder(direct),
                        NIOUtils.indirectBuffer(2, type),
                        text(NIOUtils.getArray(direct)));
            });
        }
        value("direct copy", () -> NIOUtils.getArray(NIOUtils.directCopy(window(), null)));
        value(
                "direct copy as bytes",
                () -> NIOUtils.getArray(NIOUtils.directCopy((Buffer) window(), ByteOrder.BIG_ENDIAN)));
        copy("ints to ints", window(), IntBuffer.allocate(8).position(2));
        copy("ints to bytes", window(), ByteBuffer.allocate(20).position(2));
        copy(
                "bytes to ints",
                ByteBuffer.wrap(new byte[] {0, 0, 0, 1, 0, 0, 0, 2}).position(4),
                IntBuffer.allocate(3));
    }

    private static void copy(String step, Buffer source, Buffer target) {
        value(step, () -> {
            NIOUtils.put(source, target);
            return source + " " + target + text(target.array());
        });
    }
}
