/**
 * Ready-made kernels: reductions, element-wise functions, random numbers and dense matrices.
 *
 * <p>All of them check their buffers' sizes before they enqueue anything, work on out-of-order queues, and may be
 * shared between threads.
 */
package com.nativelibs4java.opencl.util;
