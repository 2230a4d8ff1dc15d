package org.bridj;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.nio.Buffer;

/** The type of a pointer's elements: their size, and how they become Java values. */
@SuppressWarnings("TypeParameterUnusedInFormals")
public abstract class PointerIO<T> {
    private final Type targetType;
    private final long targetSize;
    private final Class<?> typedPointerClass;

    public PointerIO(Type targetType, int targetSize, Class<?> typedPointerClass) {
        this.targetType = targetType;
        this.targetSize = targetSize;
        this.typedPointerClass = typedPointerClass;
    }

    PointerIO(Type targetType, long targetSize) {
        this.targetType = targetType;
        this.targetSize = targetSize;
        this.typedPointerClass = null;
    }

    /** A pointer to elements of this type. */
    Pointer<T> pointer(Span span, Span slot) {
        return Pointers.ofAnyType(span, this, slot);
    }

    abstract T get(Pointer<?> pointer, long byteOffset);

    abstract void set(Pointer<?> pointer, long byteOffset, T value);

    /** Copies elements into a new array, which is of a primitive type if there is one. */
    public Object getArray(Pointer<T> pointer, long byteOffset, int length) {
        return getObjects(pointer, byteOffset, length);
    }

    final Object[] getObjects(Pointer<?> pointer, long byteOffset, int length) {
        pointer.span.locateRange(byteOffset, Span.bytes(length, targetSize));
        Object[] values = (Object[]) Array.newInstance(Types.raw(targetType), length);
        for (int i = 0; i < length; i++) {
            values[i] = get(pointer, byteOffset + i * targetSize);
        }
        return values;
    }

    /** An NIO view of elements, for the types that have one. */
    public <B extends Buffer> B getBuffer(Pointer<T> pointer, long byteOffset, int length) {
        @SuppressWarnings("unchecked") // The caller names the buffer type that goes with the elements.
        B buffer = (B) view(pointer, byteOffset, length);
        return buffer;
    }

    Buffer view(Pointer<?> pointer, long byteOffset, int length) {
        throw noBuffer();
    }

    /** Copies part of a buffer of this type into memory. */
    void setValues(Pointer<?> pointer, long byteOffset, Buffer values, int from, int length) {
        throw noBuffer();
    }

    /** Fills all of a buffer of this type from memory. */
    void getValues(Pointer<?> pointer, Buffer values) {
        throw noBuffer();
    }

    Pointer<?> pointerTo(Buffer values) {
        throw noBuffer();
    }

    private UnsupportedOperationException noBuffer() {
        return new UnsupportedOperationException("No NIO buffer has the layout of " + Types.name(targetType));
    }

    /** Copies into memory an array of elements, boxed or not. */
    @SuppressWarnings("unchecked") // A wrong element fails in set.
    public void setArray(Pointer<T> pointer, long byteOffset, Object array) {
        Object[] values = (Object[]) array;
        pointer.span.locateRange(byteOffset, Span.bytes(values.length, targetSize));
        for (int i = 0; i < values.length; i++) {
            set(pointer, byteOffset + i * targetSize, (T) values[i]);
        }
    }

    /** The element that an address stands for, which only pointer types have. */
    public T castTarget(long peer) {
        throw new UnsupportedOperationException("Cannot cast an address to " + Types.name(targetType));
    }

    public long getTargetSize() {
        return targetSize;
    }

    public long getTargetAlignment() {
        return targetSize;
    }

    public boolean isTypedPointer() {
        return typedPointerClass != null;
    }

    public Class<?> getTypedPointerClass() {
        return typedPointerClass;
    }

    public Type getTargetType() {
        return targetType;
    }

    /** The description of a type, or null if memory cannot hold its values. */
    @SuppressWarnings("unchecked") // P is what the type stands for.
    public static <P> PointerIO<P> getInstance(Type type) {
        Class<?> raw = Types.raw(type);
        PointerIO<?> io = PrimitiveIOs.of(raw);
        if (io != null) {
            return (PointerIO<P>) io;
        } else if (raw == Pointer.class) {
            io = new AddressIO<>(type);
        } else if (TypedPointer.class.isAssignableFrom(raw)) {
            io = new TypedPointerIO(raw);
        } else if (StructObject.class.isAssignableFrom(raw)) {
            io = StructIO.getInstance(raw).pointerIO;
        } else if (IntValuedEnum.class.isAssignableFrom(raw)) {
            io = new EnumIO(type);
        }
        return (PointerIO<P>) io;
    }

    @SuppressWarnings("unchecked") // S is the class that the description was made from.
    public static <S extends StructObject> PointerIO<S> getInstance(StructIO struct) {
        return (PointerIO<S>) struct.pointerIO;
    }

    /** The description of pointers to a type. */
    public static <T> PointerIO<Pointer<T>> getPointerInstance(Type target) {
        return new AddressIO<>(Pointer.pointerType(target));
    }

    public static <T> PointerIO<Pointer<T>> getPointerInstance(PointerIO<T> target) {
        return getPointerInstance(target == null ? null : target.getTargetType());
    }

    public static PointerIO<?> getPointerInstance() {
        return new AddressIO<>(Pointer.class);
    }

    /** The description of the rows at one level of a dense array of elements. */
    @SuppressWarnings("unchecked") // BridJ's signature is true of the innermost level only.
    public static <T> PointerIO<Pointer<T>> getArrayInstance(PointerIO<T> elements, long[] dimensions, int level) {
        PointerIO<?> io = elements;
        for (int i = dimensions.length - 1; i > level; i--) {
            io = new RowIO<>(io, dimensions[i]);
        }
        return (PointerIO<Pointer<T>>) io;
    }

    /** The description of an NIO buffer's elements. */
    public static <P> PointerIO<P> getBufferPrimitiveInstance(Buffer buffer) {
        return getInstance(PrimitiveIOs.elementsOf(buffer));
    }

    public static PointerIO<Byte> getByteInstance() {
        return PrimitiveIOs.ByteIO.INSTANCE;
    }

    public static PointerIO<Short> getShortInstance() {
        return PrimitiveIOs.ShortIO.INSTANCE;
    }

    public static PointerIO<Integer> getIntInstance() {
        return PrimitiveIOs.IntIO.INSTANCE;
    }

    public static PointerIO<Long> getLongInstance() {
        return PrimitiveIOs.LongIO.INSTANCE;
    }

    public static PointerIO<Float> getFloatInstance() {
        return PrimitiveIOs.FloatIO.INSTANCE;
    }

    public static PointerIO<Double> getDoubleInstance() {
        return PrimitiveIOs.DoubleIO.INSTANCE;
    }

    public static PointerIO<Boolean> getBooleanInstance() {
        return PrimitiveIOs.BooleanIO.INSTANCE;
    }

    public static PointerIO<Character> getCharInstance() {
        return PrimitiveIOs.CharIO.INSTANCE;
    }

    public static PointerIO<SizeT> getSizeTInstance() {
        return PrimitiveIOs.SizeTIO.INSTANCE;
    }

    public static PointerIO<CLong> getCLongInstance() {
        return PrimitiveIOs.CLongIO.INSTANCE;
    }
}
