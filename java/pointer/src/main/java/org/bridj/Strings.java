package org.bridj;

import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.bridj.Pointer.StringType;

/** Strings in memory. A null charset means the platform's for narrow strings, and UTF-16 units for wide ones. */
final class Strings {
    private static final int LONGEST_PASCAL = 255;

    private Strings() {}

    /** A string without a terminator ends with the valid memory. */
    static String read(Pointer<?> pointer, long at, StringType type, Charset charset) {
        if (type == StringType.PascalShort) {
            int length = Byte.toUnsignedInt(pointer.getByteAtOffset(at));
            return new String(pointer.getBytesAtOffset(at + 1, length), orDefault(charset));
        }
        int unit = unitOf(type);
        int length = Math.toIntExact(lengthOf(pointer.offset(at), unit));
        if (unit == 1 || charset != null) {
            return new String(pointer.getBytesAtOffset(at, length), orDefault(charset));
        }
        StringBuilder text = new StringBuilder(length / unit);
        for (int i = 0; i < length; i += unit) {
            text.appendCodePoint(
                    unit == Character.BYTES ? pointer.getCharAtOffset(at + i) : pointer.getIntAtOffset(at + i));
        }
        return text.toString();
    }

    /** The bytes before the first unit that is zero, or more than a string holds. */
    private static long lengthOf(Pointer<?> text, int unit) {
        long reach = Math.min(text.span.reach(), Integer.MAX_VALUE + 1L);
        if (unit == 1) {
            long end = Bytes.find(text.span, 0, reach, (byte) 0);
            return end == Bytes.NOT_FOUND ? reach : end;
        }
        long length = 0;
        while (length <= reach - unit && text.getIntegralAtOffset(length, unit) != 0) {
            length += unit;
        }
        return length;
    }

    static Pointer<?> allocate(String text, StringType type, Charset charset) {
        if (text == null) {
            return null;
        }
        Pointer<Byte> bytes = Pointer.pointerToBytes(encode(text, type, charset, ByteOrder.nativeOrder()));
        return type == StringType.WideC ? bytes.as(PointerIO.getCharInstance()) : bytes;
    }

    /** The whole representation, with its terminator or its length. */
    static byte[] encode(String text, StringType type, Charset charset, ByteOrder order) {
        if (type == StringType.PascalShort) {
            return withLength(text.getBytes(orDefault(charset)));
        }
        int unit = unitOf(type);
        if (unit == 1 || charset != null) {
            byte[] bytes = text.getBytes(orDefault(charset));
            return Arrays.copyOf(bytes, bytes.length + unit);
        }
        byte[] bytes = new byte[Math.multiplyExact(text.length() + 1, unit)];
        boolean little = order.equals(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < text.length(); i++) {
            bytes[i * unit + (little ? 0 : unit - 1)] = (byte) text.charAt(i);
            bytes[i * unit + (little ? 1 : unit - 2)] = (byte) (text.charAt(i) >> Byte.SIZE);
        }
        return bytes;
    }

    private static byte[] withLength(byte[] text) {
        if (text.length > LONGEST_PASCAL) {
            throw new IllegalArgumentException(
                    "A short Pascal string holds " + LONGEST_PASCAL + " bytes, not " + text.length);
        }
        byte[] bytes = new byte[text.length + 1];
        bytes[0] = (byte) text.length;
        System.arraycopy(text, 0, bytes, 1, text.length);
        return bytes;
    }

    private static int unitOf(StringType type) {
        if (type != StringType.C && type != StringType.WideC) {
            throw new UnsupportedOperationException(
                    type + " strings belong to another language's runtime, and need the real BridJ");
        }
        return type == StringType.C ? 1 : Platform.WCHAR_T_SIZE;
    }

    private static Charset orDefault(Charset charset) {
        return charset == null ? Charset.defaultCharset() : charset;
    }
}
