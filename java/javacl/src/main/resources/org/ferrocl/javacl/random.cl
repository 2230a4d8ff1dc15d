// Advances each of `count` xorshift128 generators (George Marsaglia, "Xorshift RNGs", 2003) by one number.
kernel void advance(global uint4* states, global uint* numbers, int count) {
    size_t i = get_global_id(0);
    if (i >= (size_t) count) return;
    uint4 state = states[i];
    uint t = state.x ^ (state.x << 11);
    uint next = state.w ^ (state.w >> 19) ^ t ^ (t >> 8);
    states[i] = (uint4) (state.yzw, next);
    numbers[i] = next;
}
