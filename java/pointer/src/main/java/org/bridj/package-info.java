/**
 * The part of BridJ that is about data: {@link org.bridj.Pointer}, its element types, and plain structs. Nothing here
 * calls C functions.
 *
 * <p>Inside, a {@code Pointer} is a {@code PointerIO}, which knows the element type, and a {@code Span}, which knows the
 * bounds and the byte order. All the spans of one piece of memory share a {@code Block}, which knows whether it has been
 * released, and leases out the {@code Backing}, which is the memory itself.
 */
package org.bridj;
