package org.bridj;

import java.lang.reflect.Type;

/** Elements that are C enums, or sets of their flags. */
final class EnumIO extends PointerIO<ValuedEnum<?>> {
    private final Class<?> enumClass;

    /** Takes an enum class {@code E}, or {@code IntValuedEnum<E>}. */
    EnumIO(Type type) {
        super(type, Integer.BYTES);
        enumClass = Types.raw(Types.raw(type).isEnum() ? type : Types.argument(type));
        if (!enumClass.isEnum()) {
            throw new IllegalArgumentException(Types.name(type) + " does not say which enum it holds");
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The constructor has checked that it is an enum.
    ValuedEnum<?> get(Pointer<?> pointer, long byteOffset) {
        return FlagSet.fromValue(pointer.getIntAtOffset(byteOffset), enumClass.asSubclass(Enum.class));
    }

    @Override
    void set(Pointer<?> pointer, long byteOffset, ValuedEnum<?> value) {
        pointer.setIntAtOffset(byteOffset, (int) value.value());
    }
}
