// Dense matrices in row-major order. Work-groups are square, and each local array has a value for each work-item.

// out = a b, for a of rows x inner and b of inner x columns. A group shares each tile that it reads.
kernel void multiply(global const real* a, global const real* b, global real* out, long rows, long inner, long columns,
                     local real* a_tile, local real* b_tile) {
    int side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    long column = get_global_id(0), row = get_global_id(1);
    real sum = 0;
    for (long start = 0; start < inner; start += side) {
        a_tile[y * side + x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
        b_tile[y * side + x] = column < columns && start + y < inner ? b[(start + y) * columns + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < side; k++) {
            sum += a_tile[y * side + k] * b_tile[k * side + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < rows && column < columns) out[row * columns + column] = sum;
}

// Turns each tile in local memory, so that reads and writes both run along rows.
kernel void transpose(global const real* in, global real* out, long rows, long columns, local real* tile) {
    int side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    long left = (long) get_group_id(0) * side, top = (long) get_group_id(1) * side;
    if (top + y < rows && left + x < columns) tile[y * side + x] = in[(top + y) * columns + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + x < rows && left + y < columns) out[(left + y) * rows + top + x] = tile[x * side + y];
}
