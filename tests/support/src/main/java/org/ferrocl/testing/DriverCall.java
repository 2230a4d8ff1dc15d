package org.ferrocl.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A call that {@link TestDriver} recorded. Parameters are C's, in its order, with the names of the table. */
public record DriverCall(String name, List<Argument> arguments) {
    /**
     * A value, where {@code cl_uint} counts as unsigned, and in hexadecimal what the driver would read through it: a whole
     * string, or up to 128 bytes of an array. That is null for plain values, results and host memory.
     */
    public record Argument(String name, long value, String pointee) {}

    static DriverCall parse(String line) {
        List<String> words = List.of(line.split(" ", -1));
        Stream<Argument> arguments = words.stream()
                .skip(1)
                .map(word -> word.split("[=:]", -1))
                .map(parts -> new Argument(parts[0], Long.parseLong(parts[1]), parts.length > 2 ? parts[2] : null));
        return new DriverCall(words.get(0), arguments.toList());
    }

    public List<Long> values() {
        return arguments.stream().map(Argument::value).toList();
    }

    public long value(String parameter) {
        return argument(parameter).value();
    }

    public byte[] bytes(String parameter) {
        String pointee = argument(parameter).pointee();
        if (pointee == null) {
            throw new IllegalArgumentException("Nothing was read through " + parameter + " in " + this);
        }
        return HexFormat.of().parseHex(pointee);
    }

    public String text(String parameter) {
        return new String(bytes(parameter), StandardCharsets.UTF_8);
    }

    /** An array of sizes, handles or properties, the last without their closing zero. */
    public List<Long> longs(String parameter) {
        LongBuffer words =
                ByteBuffer.wrap(bytes(parameter)).order(ByteOrder.nativeOrder()).asLongBuffer();
        return Stream.generate(words::get).limit(words.remaining()).toList();
    }

    private Argument argument(String parameter) {
        return arguments.stream()
                .filter(argument -> argument.name().equals(parameter))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No parameter " + parameter + " in " + this));
    }
}
