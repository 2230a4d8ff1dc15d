// An unsharp mask on ARGB pixels: twice the pixel, less the mean of its 3 x 3 neighbourhood weighted by opacity.
// It is all integers, so that every device gives the same result.

int4 unpack(uint pixel) {
    return (int4)(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, pixel >> 24);
}

kernel void sharpen(global const uint* in, global uint* out, int width, int height) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int4 sum = 0;
    int weight = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            int4 near = unpack(in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)]);
            sum += near * near.w;
            weight += near.w;
        }
    }
    int4 own = unpack(in[y * width + x]);
    uint4 sharp = convert_uint4(clamp(2 * own - sum / max(weight, 1), 0, 255));
    out[y * width + x] = own.w == 0 ? in[y * width + x] : (uint) own.w << 24 | sharp.x << 16 | sharp.y << 8 | sharp.z;
}
