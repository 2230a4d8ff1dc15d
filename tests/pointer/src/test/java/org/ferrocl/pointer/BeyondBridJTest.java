package org.ferrocl.pointer;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.Random;
import org.bridj.BridJ;
import org.bridj.ComplexDouble;
import org.bridj.Pointer;
import org.bridj.Pointer.StringType;
import org.bridj.StructObject;
import org.bridj.TypedPointer;
import org.bridj.ann.Array;
import org.bridj.ann.Bits;
import org.bridj.ann.Field;
import org.bridj.ann.Struct;
import org.junit.jupiter.api.Test;

/** Where BridJ gives a wrong result or none, so that the differential test cannot be the judge. */
class BeyondBridJTest {
    @Test
    void aCloneKeepsItsOrder() {
        assertEquals(
                7, Pointer.allocateInt().order(BIG_ENDIAN).setInt(7).clone().get());
    }

    @Test
    void buffersOfAnyKindAndOrderAreCopiedByValue() {
        for (ByteBuffer bytes : List.of(ByteBuffer.allocate(8), ByteBuffer.allocateDirect(8))) {
            FloatBuffer values =
                    bytes.order(BIG_ENDIAN).asFloatBuffer().put(1).put(2).asReadOnlyBuffer();
            assertArrayEquals(
                    new float[] {1, 2}, Pointer.pointerToFloats(values).getFloats());
            assertArrayEquals(
                    new float[] {1, 2},
                    Pointer.allocateFloats(2)
                            .order(LITTLE_ENDIAN)
                            .setFloats(values)
                            .getFloats());
        }
    }

    @Test
    void accessNeedsNoAlignment() {
        assertEquals(1.5, Pointer.allocateBytes(9).setDoubleAtOffset(1, 1.5).getDoubleAtOffset(1));
    }

    @Test
    void aSearchFromAnOffsetPointsAtWhatItFound() {
        assertEquals(3, Pointer.pointerToInts(1, 2, 3).findByte(1, (byte) 3, 11).getByte());
    }

    @Test
    void wideStringsHoldAnyCharacterInEitherOrder() {
        String text = "aé漢😀";
        assertEquals(
                text,
                Pointer.allocateChars(6).order(BIG_ENDIAN).setWideCString(text).getWideCString());
        assertThrows(UnsupportedOperationException.class, () -> Pointer.pointerToString(text, StringType.STL, null));
    }

    @Test
    void anIteratorGoesBothWays() {
        ListIterator<Integer> iterator = Pointer.pointerToInts(5, 6).iterator();
        assertEquals(
                List.of(5, 6, 6, 0),
                List.of(iterator.next(), iterator.next(), iterator.previous(), iterator.previousIndex()));
    }

    @Test
    void aListBehavesAsAnArrayList() {
        Random random = new Random(3);
        List<Integer> expected = new ArrayList<>();
        List<Integer> actual = Pointer.allocateList(Integer.class, 0);
        for (int step = 0; step < 500; step++) {
            int index = random.nextInt(expected.size() + 1);
            if (index == expected.size() || random.nextInt(3) > 0) {
                expected.add(index, step);
                actual.add(index, step);
            } else {
                assertEquals(expected.remove(index), actual.remove(index));
            }
        }
        assertEquals(expected, actual);
    }

    @Test
    void aListOfStructsMovesValuesAndNotViews() {
        List<ComplexDouble> list = Pointer.allocateList(ComplexDouble.class, 4);
        list.add(new ComplexDouble().real(1).imag(2));
        list.add(new ComplexDouble().real(3).imag(4));
        list.add(0, list.get(1));
        assertEquals(4, list.remove(0).imag());
        assertEquals(List.of(1.0, 3.0), list.stream().map(ComplexDouble::real).toList());
    }

    @Test
    void aStructIsCopiedByValueBetweenOrders() {
        Pointer<ComplexDouble> swapped = Pointer.allocate(ComplexDouble.class).order(BIG_ENDIAN);
        swapped.set(new ComplexDouble().real(1).imag(2));
        assertArrayEquals(new double[] {1, 2}, swapped.getDoubles());
    }

    @Test
    void aPackedStructNestsAsInC() {
        assertEquals(1, StructObject.offsetOfField(new Node(), "packed"));
        assertEquals(32, BridJ.sizeOf(Node.class));
    }

    @Test
    void javaFieldsOfEveryKindGoThereAndBack() {
        Node node = new Node();
        node.packed.wide = 7;
        node.letter = 'é';
        node.next = Pointer.getPointer(node);
        node.pair = Pointer.pointerToFloats(1, 2);
        node.handle = new Handle(64);
        Node read = Pointer.getPointer(BridJ.writeToNative(node)).get().next.get();
        assertEquals(
                List.of(7, 'é', 2f, 64L),
                List.of(read.packed.wide, read.letter, read.pair.get(1), read.handle.getPeer()));
        assertEquals(node, read);
    }

    @Test
    void aStructThatCannotBeLaidOutIsRefusedByName() {
        assertTrue(assertThrows(UnsupportedOperationException.class, Flags::new)
                .getMessage()
                .contains("Flags.low is a bit field"));
        assertTrue(assertThrows(UnsupportedOperationException.class, Named::new)
                .getMessage()
                .contains("Named.name has a type"));
    }

    public static class Handle extends TypedPointer {
        public Handle(long address) {
            super(address);
        }
    }

    @Struct(pack = 1)
    public static class Packed extends StructObject {
        @Field(0)
        public byte narrow;

        @Field(1)
        public int wide;
    }

    public static class Node extends StructObject {
        @Field(0)
        public byte tag;

        @Field(1)
        public Packed packed;

        @Field(2)
        public char letter;

        @Field(3)
        public Pointer<Node> next;

        @Array(2)
        @Field(4)
        public Pointer<Float> pair;

        @Field(5)
        public Handle handle;
    }

    public static class Flags extends StructObject {
        @Bits(3)
        @Field(0)
        public int low;
    }

    public static class Named extends StructObject {
        @Field(0)
        public String name;
    }
}
