package org.ferrocl.bench.binding;

/** Our JOCL facade, which also takes arrays. */
final class JoclWithArrays extends Jocl {
    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew) {
            @Override
            public void write(int[] array) {
                queue.putWriteBuffer(buffer, 0, size, array);
            }

            @Override
            public void read(int[] array) {
                queue.putReadBuffer(buffer, 0, size, array);
            }
        };
    }
}
