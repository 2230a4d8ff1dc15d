package org.ferrocl.pointer.differential;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.ferrocl.pointer.differential.Tour.all;
import static org.ferrocl.pointer.differential.Tour.show;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import org.bridj.BridJ;
import org.bridj.FlagSet;
import org.bridj.IntValuedEnum;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.bridj.StructObject;
import org.bridj.ann.Alignment;
import org.bridj.ann.Array;
import org.bridj.ann.Field;
import org.bridj.ann.Ptr;
import org.bridj.ann.Struct;
import org.bridj.ann.Union;

/** What programs do with structs and enums. */
public final class Structs {
    private Structs() {}

    static void run() {
        layouts();
        access();
        enums();
    }

    private static void layouts() {
        show(
                "sizes",
                () -> Arrays.asList(
                                Particle.class,
                                Outer.class,
                                Plain.class,
                                Packed.class,
                                Either.class,
                                Overlaid.class,
                                Aligned.class)
                        .stream()
                        .map(BridJ::sizeOf)
                        .toArray());
        show(
                "offsets",
                () -> all(
                        StructObject.offsetOfField(new Particle(), "cell"),
                        StructObject.offsetOfField(new Outer(), "handle"),
                        StructObject.offsetOfField(new Overlaid(), "after"),
                        StructObject.offsetOfField(new Aligned(), "vector")));
        show(
                "alignment",
                () -> all(
                        PointerIO.getInstance(Particle.class).getTargetAlignment(),
                        PointerIO.getInstance(Aligned.class).getTargetAlignment()));
        show("text", () -> all(new Outer(), new Plain()));
    }

    private static void access() {
        show("an array of them", () -> {
            Pointer<Particle> particles = Pointer.allocateArray(Particle.class, 2);
            particles.get(1).mass(2).cell().set(2, (short) 7);
            return all(particles.getBytes(), particles.get(1).cell(), Pointer.getPointer(particles.get(1)));
        });
        show(
                "past the array",
                () -> Pointer.allocateArray(Particle.class, 2).get(3).mass());
        show("setting copies", () -> {
            Pointer<Particle> particles = Pointer.allocateArray(Particle.class, 2);
            Particle one = new Particle().mass(4);
            particles.set(1, one);
            one.mass(5);
            return particles.get(1).mass();
        });
        show("another order", () -> {
            Pointer<Particle> particles = Pointer.allocate(Particle.class).order(BIG_ENDIAN);
            particles.get().mass(4);
            return particles.getBytes();
        });
        show("nested", () -> {
            Pointer<Outer> outer = Pointer.allocate(Outer.class);
            outer.get().inner().mass(3);
            outer.get().mode(Mode.FAST);
            return all(outer.getBytes(), outer.get().mode());
        });
        show("Java fields are copies", () -> {
            Plain plain = new Plain();
            plain.count = 3;
            int before = Pointer.getPointer(plain).getInt();
            BridJ.writeToNative(plain);
            Pointer.getPointer(plain).setFloatAtOffset(4, 2);
            return all(before, Pointer.getPointer(plain).get(), plain.weight, BridJ.readFromNative(plain).weight);
        });
        show(
                "equality",
                () -> all(
                        new Particle().equals(new Particle()),
                        new Particle().mass(1).equals(new Particle()),
                        ((Particle) new Particle().mass(3).clone()).mass()));
    }

    private static void enums() {
        show("stored", () -> Pointer.pointerToEnum(Mode.SAFE).get());
        show(
                "from values",
                () -> all(
                        FlagSet.fromValue(3, Mode.class),
                        FlagSet.fromValue(2, Mode.class),
                        FlagSet.fromValue(0, Mode.class),
                        FlagSet.getBits(11)));
        show("sets", () -> {
            FlagSet<Mode> set = FlagSet.fromValues(Mode.FAST, Mode.LOUD);
            return all(
                    set.is(Mode.FAST),
                    set.has(Mode.FAST, Mode.SAFE),
                    set.has(Mode.SAFE),
                    set.without(Mode.FAST).toEnum(),
                    set.or(Mode.SAFE),
                    set.and(Mode.LOUD));
        });
        show("not one constant", () -> FlagSet.fromValues(Mode.FAST, Mode.LOUD).toEnum());
    }

    public enum Mode implements IntValuedEnum<Mode> {
        FAST(1),
        SAFE(2),
        LOUD(4);

        private final int value;

        Mode(int value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        @Override
        public Iterator<Mode> iterator() {
            return Collections.singleton(this).iterator();
        }
    }

    public static class Particle extends StructObject {
        public Particle() {}

        public Particle(Pointer<Particle> peer) {
            super(peer);
        }

        @Field(0)
        public byte kind() {
            return io.getByteField(this, 0);
        }

        @Field(1)
        public double mass() {
            return io.getDoubleField(this, 1);
        }

        @Field(1)
        public Particle mass(double mass) {
            io.setDoubleField(this, 1, mass);
            return this;
        }

        @Array(3)
        @Field(2)
        public Pointer<Short> cell() {
            return io.getPointerField(this, 2);
        }
    }

    /** Has no constructor that takes a pointer, and gaps in its numbers. */
    public static class Outer extends StructObject {
        @Field(0)
        public boolean alive() {
            return io.getBooleanField(this, 0);
        }

        @Field(2)
        public Particle inner() {
            return io.getNativeObjectField(this, 1);
        }

        @Field(4)
        public IntValuedEnum<Mode> mode() {
            return io.getEnumField(this, 2);
        }

        public void mode(Mode mode) {
            io.setEnumField(this, 2, mode);
        }

        @Field(6)
        public Pointer<Integer> elsewhere() {
            return io.getPointerField(this, 3);
        }

        @Ptr
        @Field(8)
        public long handle() {
            return io.getSizeTField(this, 4);
        }
    }

    public static class Plain extends StructObject {
        @Field(0)
        public int count;

        @Field(1)
        public float weight;
    }

    @Struct(pack = 2)
    public static class Packed extends StructObject {
        @Field(0)
        public byte first;

        @Field(1)
        public long second;

        @Field(2)
        public byte third;
    }

    @Union
    public static class Either extends StructObject {
        @Field(0)
        public int narrow;

        @Field(1)
        public long wide;
    }

    public static class Overlaid extends StructObject {
        @Field(0)
        public int narrow;

        @Field(value = 1, unionWith = 0)
        public long wide;

        @Field(2)
        public int after;
    }

    public static class Aligned extends StructObject {
        @Field(0)
        public byte tag;

        @Alignment(16)
        @Field(1)
        public int vector;
    }
}
