#define SUM(a, b) ((a) + (b))
#define PRODUCT(a, b) ((a) * (b))

// One pass of a reduction: each of `blocks` work-items folds up to `block_length` of the `length` inputs into one output.
// OPERAND_TYPE is their type, OPERATION(a, b) combines two, and SEED is the result for none.
kernel void reduce(global const OPERAND_TYPE* inputs, long blocks, long length, long block_length,
                   global OPERAND_TYPE* outputs) {
    long block = get_global_id(0);
    if (block >= blocks) return;
#ifdef INTERLEAVED
    // A GPU is fastest when neighbouring work-items read neighbouring values.
    long first = block, step = blocks, end = length;
#else
    long first = block * block_length, step = 1, end = min(length, first + block_length);
#endif
    OPERAND_TYPE result = first < end ? inputs[first] : (OPERAND_TYPE) (SEED);
    for (long i = first + step; i < end; i += step) {
        result = OPERATION(result, inputs[i]);
    }
    outputs[block] = result;
}
