/**
 * The object model that FerroCL's facades share: lifetime, checks and the wording of errors.
 *
 * <p>Programs use a facade. These classes are public so that the facades can reach them, and may change in any release
 * unless their documentation says that they are for programs.
 *
 * <p>Throughout, sizes and offsets are in bytes, flags and query names are OpenCL's, a wait list may be null or hold
 * nulls, and a command returns its event only if one is wanted. Every method is safe to call from any thread.
 */
package org.ferrocl;
