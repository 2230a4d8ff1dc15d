/**
 * Fourier transforms of complex numbers, each of which is a real part and then an imaginary one. A forward transform
 * has the exponent's sign negative, and an inverse one divides by the length.
 */
package com.nativelibs4java.opencl.util.fft;
