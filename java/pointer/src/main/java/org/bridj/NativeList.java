package org.bridj;

import java.util.List;

/** A list whose elements lie in native memory. */
public interface NativeList<T> extends List<T> {
    /** The list's storage, which changes when the list grows. */
    Pointer<?> getPointer();
}
