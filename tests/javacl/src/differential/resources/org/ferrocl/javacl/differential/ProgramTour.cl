kernel void wrapped(global TYPE* out) { *out = 1; }
