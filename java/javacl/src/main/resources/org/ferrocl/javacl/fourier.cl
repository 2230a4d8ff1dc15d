// Fourier transforms of complex numbers. A table of roots for size n holds exp(-2 pi i k / n) at index k.

// The value times the root, or for an inverse transform, times its conjugate.
real2 turned(real2 value, real2 root, int inverse) {
    real sine = inverse ? -root.y : root.y;
    return (real2) (value.x * root.x - value.y * sine, value.x * sine + value.y * root.x);
}

// The transform by its definition, for any length.
kernel void dft(global const real2* in, global real2* out, global const real2* roots, int length, int inverse) {
    size_t k = get_global_id(0);
    if (k >= (size_t) length) return;
    real2 sum = 0;
    uint angle = 0;
    for (int j = 0; j < length; j++) {
        sum += turned(in[j], roots[angle], inverse);
        angle += k;
        if (angle >= (uint) length) angle -= length;
    }
    out[k] = inverse ? sum / (real) length : sum;
}

// Starts a fast transform: puts the values in the order that the butterflies need, and scales those of an inverse.
kernel void gather(global const real2* in, global real2* out, global const int* offsets, int length, int inverse) {
    size_t i = get_global_id(0);
    if (i >= (size_t) length) return;
    out[i] = inverse ? in[offsets[i]] / (real) length : in[offsets[i]];
}

// Joins pairs of neighbouring transforms of `span` values each, in place. `span` is a power of two.
kernel void butterflies(global real2* values, global const real2* roots, int span, int count, int inverse) {
    size_t i = get_global_id(0);
    if (i >= (size_t) count) return;
    size_t k = i & (span - 1), even = 2 * i - k;
    real2 a = values[even], b = turned(values[even + span], roots[k], inverse);
    values[even] = a + b;
    values[even + span] = a - b;
}
