package org.ferrocl.pointer.differential;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.ferrocl.pointer.differential.Tour.all;
import static org.ferrocl.pointer.differential.Tour.show;
import static org.ferrocl.pointer.differential.Tour.showRefusal;
import static org.ferrocl.pointer.differential.Tour.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import org.bridj.BridJ;
import org.bridj.CLong;
import org.bridj.NativeList;
import org.bridj.Platform;
import org.bridj.Pointer;
import org.bridj.Pointer.ListType;
import org.bridj.Pointer.StringType;
import org.bridj.PointerIO;
import org.bridj.SizeT;

/** What programs do with pointers, one habit to a step. */
final class Habits {
    private Habits() {}

    static void run() {
        allocation();
        views();
        elements();
        bytes();
        buffers();
        pointers();
        strings();
        releasers();
    }

    private static void allocation() {
        show(
                "nothing",
                () -> all(Pointer.allocateInts(0), Pointer.pointerToInts((int[]) null), Pointer.allocateInts(0, 3)));
        show("less than nothing", () -> Pointer.allocateInts(-1));
        show("zeroed", () -> Pointer.allocateDoubles(3).getDoubles());
        show(
                "by class",
                () -> all(
                        Pointer.allocateArray(int.class, 2),
                        Pointer.allocate(Character.class),
                        Pointer.allocate(SizeT.class)));
        show("an unknown class", () -> Pointer.allocateArray(String.class, 2));
        show("no description", () -> all(PointerIO.getInstance(String.class), PointerIO.getInstance(Void.class)));
        show("untyped", () -> Pointer.allocateBytes(null, 8, null));
        show(
                "aligned",
                () -> Pointer.allocateAlignedArray(Integer.class, 3, 4096).getPeer() % 4096);
        show(
                "from arrays",
                () -> all(
                        Pointer.pointerToArray(new short[] {1}),
                        Pointer.pointerToArray(new Long[] {1L}).get()));
        show(
                "rows",
                () -> all(
                        Pointer.allocateInts(2, 3).getTargetSize(),
                        Pointer.allocateInts(2, 3).get(1)));
        show(
                "a dense copy",
                () -> Pointer.pointerToInts(new int[][][] {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}})
                        .get(1)
                        .get(1)
                        .getInts());
        show("a short row", () -> Pointer.pointerToInts(new int[][] {{1, 2}, {3}}));
        showRefusal("replacing a row", () -> Pointer.allocateInts(2, 3).set(0, ints()));
        show("a clone", () -> {
            Pointer<Integer> original = ints();
            Pointer<Integer> copy = original.next().clone();
            original.clearValidBytes();
            return copy.getInts();
        });
        show(
                "a clone of unknown size",
                () -> ints().withoutValidityInformation().clone());
        show(
                "addresses",
                () -> all(
                        Pointer.pointerToAddress(0),
                        Pointer.pointerToAddress(64, 0),
                        Pointer.pointerToAddress(64, Integer.class)));
        show(
                "sizes",
                () -> all(
                        Pointer.SIZE,
                        SizeT.SIZE,
                        CLong.SIZE,
                        Platform.WCHAR_T_SIZE,
                        BridJ.sizeOf(char.class),
                        BridJ.sizeOf(Long.class)));
        show(
                "integrals",
                () -> all(
                        new SizeT(5),
                        new CLong(5).equals(new SizeT(5)),
                        new SizeT(1L << 31).intValue(),
                        SizeT.ONE.hashCode()));
        showRefusal("a size beyond int", () -> new SizeT(1L << 32).intValue());
    }

    private static void views() {
        show(
                "back from the middle",
                () -> all(
                        ints().next(2).get(-1),
                        ints().next(2).validElements(1).get(-1),
                        ints().next(2).validBytes(4).offset(-8)));
        show(
                "at the end",
                () -> all(
                        ints().next(4),
                        ints().next(4).getInts(),
                        ints().offset(15).getValidElements()));
        show("past the end", () -> ints().next(5));
        show("before the start", () -> ints().next(-1));
        show("narrowed", () -> all(ints().validElements(2), ints().validBytes(0), ints().validBytes(-1)));
        show("past narrowed bounds", () -> ints().validElements(2).get(2));
        show("widened", () -> ints().validBytes(20));
        show("unsized", () -> {
            Pointer<Integer> unsized = ints().withoutValidityInformation();
            return all(unsized, unsized.getValidElements(), unsized.get(3), unsized.validElements(2));
        });
        Pointer<Integer> owner = ints();
        show(
                "past an address's stated size",
                () -> Pointer.pointerToAddress(owner.getPeer(), 4).getIntAtIndex(3));
        show(
                "an address's size restated",
                () -> all(
                        Pointer.pointerToAddress(owner.getPeer(), 4)
                                .withoutValidityInformation()
                                .validBytes(16)
                                .getInts(),
                        owner));
        show("all of unsized", () -> ints().withoutValidityInformation().getInts());
        show(
                "retyped",
                () -> all(
                        ints().order(BIG_ENDIAN).as(Short.class).getShorts(),
                        ints().asUntyped(),
                        ints().as(String.class)));
        showRefusal("an untyped element", () -> ints().asUntyped().get());
        show(
                "text",
                () -> all(
                        ints().toString(), ints().asUntyped().order(BIG_ENDIAN).toString()));
        show("identity", () -> {
            Pointer<Integer> p = ints();
            return all(
                    p.equals(p.order(BIG_ENDIAN)),
                    p.equals(p.next()),
                    p.compareTo(p.next()),
                    p.compareTo(null),
                    p.hashCode() == Long.hashCode(p.getPeer()));
        });
    }

    private static void elements() {
        show("set", () -> {
            Pointer<Integer> p = ints();
            p.update(3, 9);
            return all(p.set(7), p.set(1, 8), p.apply(3), Pointer.get(p), p.getArray());
        });
        show(
                "boxed arrays",
                () -> all(
                        ints().setArray(new Integer[] {9}).getInts(),
                        ints().toArray(new Integer[6]),
                        ints().toArray(new Object[1])));
        show("an array of another type", () -> ints().setArray(new float[] {9}));
        show("iteration", () -> {
            List<Integer> seen = new ArrayList<>();
            ints().next().forEach(seen::add);
            return seen;
        });
        show("setting while iterating", () -> {
            Pointer<Integer> p = ints();
            ListIterator<Integer> iterator = p.iterator();
            iterator.set(iterator.next() + 8);
            return p.getInts();
        });
        show("iterating past the end", () -> ints().next(4).iterator().next());
        show(
                "a list",
                () -> all(
                        ints().asList(),
                        ints().asList().contains(3),
                        ints().asList().remove(1)));
        show("a full list", () -> ints().asList().add(1));
        show("an unmodifiable list", () -> ints().asList(ListType.Unmodifiable).set(0, 1));
        show("a growing list", () -> {
            NativeList<Integer> list = Pointer.allocateList(Integer.class, 2);
            list.addAll(ints().asList());
            return list;
        });
    }

    private static void bytes() {
        show("copy", () -> {
            Pointer<Integer> to = Pointer.allocateInts(6).order(BIG_ENDIAN);
            return all(ints().copyTo(to.next()), ints().copyTo(to, 1), to.getInts());
        });
        show("copy into less", () -> ints().copyTo(Pointer.allocateInts(2)));
        show("an overlapping move", () -> {
            Pointer<Integer> p = ints();
            return p.moveBytesAtOffsetTo(0, p, 4, 12).getInts();
        });
        show("fill", () -> {
            Pointer<Integer> p = ints();
            p.clearBytesAtOffset(3, 6, (byte) -1);
            p.clearBytes(1);
            return p.getBytes();
        });
        show(
                "compare",
                () -> all(
                        Integer.signum(ints().compareBytes(Pointer.pointerToInts(1, 200), 8)),
                        ints().compareBytesAtOffset(4, Pointer.pointerToInt(2), 0, 4)));
        show("find", () -> {
            Pointer<Integer> p = Pointer.pointerToInts(7, 3, 7, 3);
            Pointer<Integer> three = Pointer.pointerToInt(3);
            return all(
                    p.find(three).getPeer() - p.getPeer(),
                    p.findLast(three).getPeer() - p.getPeer(),
                    p.find(Pointer.pointerToInt(9)),
                    p.findByte(0, (byte) 3, 16),
                    p.findByte(0, (byte) 3, 4));
        });
    }

    private static void buffers() {
        show("a direct buffer is shared", () -> {
            IntBuffer buffer = direct();
            Pointer<Integer> p = Pointer.pointerToInts(buffer);
            p.set(1, 0);
            p.updateBuffer(buffer);
            return all(p, p.getInts(), buffer);
        });
        show("a heap buffer is copied", () -> {
            IntBuffer buffer = IntBuffer.wrap(new int[] {5, 6});
            Pointer<Integer> p = Pointer.pointerToInts(buffer);
            p.set(0, 9);
            int before = buffer.get(0);
            p.updateBuffer(buffer);
            return all(before, buffer);
        });
        show("updating another direct buffer", () -> {
            ints().updateBuffer(direct());
            return null;
        });
        show(
                "orders",
                () -> all(
                        Pointer.pointerToBuffer(ByteBuffer.allocateDirect(8).asIntBuffer()),
                        Pointer.pointerToBuffer(ByteBuffer.allocate(8))));
        show("an empty buffer", () -> Pointer.pointerToBuffer(ByteBuffer.allocateDirect(0)));
        show(
                "a slice",
                () -> Pointer.pointerToInts(
                                IntBuffer.wrap(new int[] {5, 6, 7, 8}, 1, 3).slice())
                        .getInts());
        show(
                "chars",
                () -> Pointer.pointerToChars(CharBuffer.wrap(new char[] {'a', 'b'}))
                        .getChars());
        show(
                "the position does not count",
                () -> all(
                        ints().setInts(direct()).getInts(),
                        ints().setValues(direct()).getInts()));
        show(
                "part of a buffer",
                () -> all(
                        ints().setIntsAtOffset(4, direct(), 1, 2).getInts(),
                        ints().setValuesAtOffset(0, direct(), 2, 2).getInts()));
        show("into a buffer", () -> {
            IntBuffer buffer = IntBuffer.wrap(new int[6], 1, 5);
            ints().getInts(buffer);
            return buffer;
        });
        show("into a small buffer", () -> {
            ints().getInts(direct());
            return null;
        });
        show(
                "by element type",
                () -> all(
                        ints().getBuffer(),
                        ints().getBuffer(2),
                        Pointer.pointerToBooleans(true).getBuffer()));
        show("no such buffer", () -> Pointer.pointerToSizeTs(1, 2).getBuffer());
    }

    private static void pointers() {
        show(
                "arrays of them",
                () -> all(
                        Pointer.allocatePointers(2),
                        Pointer.allocatePointer(Integer.class),
                        Pointer.allocatePointerPointer(Float.class)));
        show("stored and read", () -> {
            Pointer<Integer> target = ints();
            Pointer<Pointer<Integer>> holder =
                    Pointer.allocatePointer(Integer.class).setPointer(target);
            return all(
                    holder.get(),
                    holder.get().get(3),
                    holder.get().getReference().equals(holder),
                    target.get());
        });
        show(
                "null among them",
                () -> Pointer.pointerToArray(new Pointer<?>[] {ints(), null}).getPointers());
        show(
                "in another order",
                () -> Pointer.allocatePointers(1)
                        .order(BIG_ENDIAN)
                        .setPointer(Pointer.pointerToAddress(0x100))
                        .getBytes());
        show("no reference", () -> ints().getReference());
    }

    private static void strings() {
        show(
                "narrow",
                () -> all(
                        Pointer.pointerToCString("ab").getBytes(),
                        Pointer.pointerToCString(null),
                        Pointer.pointerToCStrings("a", "b").get(1).getCString()));
        show(
                "wide",
                () -> all(
                        Pointer.pointerToWideCString("a\u00e9").getInts(3),
                        Pointer.pointerToWideCString("ab").getWideCStringAtOffset(4)));
        show(
                "a charset",
                () -> Pointer.pointerToString("\u00e9", StringType.C, StandardCharsets.UTF_8)
                        .getBytes());
        show("short Pascal", () -> {
            Pointer<?> p = Pointer.pointerToString("ab", StringType.PascalShort, null);
            return all(p.getBytes(), p.getString(StringType.PascalShort));
        });
        show("no room for the terminator", () -> Pointer.allocateBytes(2).setCString("ab"));
    }

    private static void releasers() {
        show("a view releases all, once", () -> {
            List<String> calls = new ArrayList<>();
            Pointer<Integer> p =
                    Pointer.allocateArray(PointerIO.getIntInstance(), 2, going -> calls.add(text(going) + going.get()));
            p.set(6);
            p.next().release();
            calls.add("released");
            Pointer.release(p, null);
            return all(calls, p.getValidBytes());
        });
        show("an added one", () -> {
            List<String> calls = new ArrayList<>();
            ints().withReleaser(going -> calls.add(text(going))).release();
            return calls;
        });
    }

    private static Pointer<Integer> ints() {
        return Pointer.pointerToInts(1, 2, 3, 4);
    }

    /** With a position of 1 and a limit of 3. */
    private static IntBuffer direct() {
        IntBuffer buffer =
                ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder()).asIntBuffer();
        buffer.put(new int[] {5, 6, 7, 8}).position(1).limit(3);
        return buffer;
    }
}
