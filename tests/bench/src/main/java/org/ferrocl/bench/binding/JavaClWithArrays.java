package org.ferrocl.bench.binding;

import com.nativelibs4java.opencl.CLBuffer;
import java.nio.IntBuffer;

/** Our JavaCL facade, which also takes heap buffers. */
@SuppressWarnings("deprecation") // JavaCL prefers its pointers, which cannot refer to an array.
final class JavaClWithArrays extends JavaCl {
    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew) {
            private CLBuffer<Integer> ints;
            private IntBuffer wrapper;

            private CLBuffer<Integer> ints() {
                if (ints == null) {
                    ints = mem.asCLIntBuffer();
                }
                return ints;
            }

            private IntBuffer wrap(int[] array) {
                if (wrapper == null || wrapper.array() != array) {
                    wrapper = IntBuffer.wrap(array);
                }
                return wrapper;
            }

            @Override
            public void write(int[] array) {
                ints().write(queue, wrap(array), true, NO_EVENT);
            }

            @Override
            public void read(int[] array) {
                ints().read(queue, wrap(array), true, NO_EVENT);
            }

            @Override
            public void release() {
                if (ints != null) {
                    ints.release();
                }
                super.release();
            }
        };
    }
}
