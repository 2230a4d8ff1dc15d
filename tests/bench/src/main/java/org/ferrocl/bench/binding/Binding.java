package org.ferrocl.bench.binding;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One thread's queue and kernel, in the way a careful user of one library would write them. A process uses one
 * subclass, whose instances share a context. The constructor makes the queue and no more: start-up is timed up to there.
 */
public abstract class Binding {
    /** The system property that names the subclass. */
    public static final String CLASS_PROPERTY = "bench.binding";

    /** The system property that holds the {@code cl_device_type} to run on. */
    public static final String DEVICE_PROPERTY = "bench.device";

    static final int DEVICE_TYPE = Integer.getInteger(DEVICE_PROPERTY);
    static final int MOST_PLATFORMS = 16;
    static final String KERNEL = "blend";

    /** Counts the callbacks of {@link Block#writeAndNotify}. */
    public final AtomicLong notified = new AtomicLong();

    public static Binding open() throws ReflectiveOperationException {
        return Class.forName(System.getProperty(CLASS_PROPERTY))
                .asSubclass(Binding.class)
                .getDeclaredConstructor()
                .newInstance();
    }

    /** Builds the kernel, and makes whatever else the other methods reuse. */
    public abstract void prepare(String source);

    /** A buffer whose host memory starts {@code skew} bytes into its allocation. */
    public abstract Block block(int size, int skew);

    /** A square image of four bytes to a pixel. */
    public abstract Mirror image(int side);

    public abstract void setArguments(Block out, Block x, Block y, int a, int b, float c);

    public abstract void launch(int items);

    public abstract void finish();

    public abstract void createAndReleaseBuffer(int size);

    public abstract void createAndReleaseKernel();

    public abstract int computeUnits();

    /** With a buffer of that size. Only the libraries that can run on a drop-in native have them. */
    public Natives natives(int size) {
        throw new UnsupportedOperationException();
    }

    static ByteBuffer allocate(int size, int skew) {
        ByteBuffer whole = ByteBuffer.allocateDirect(size + skew);
        return (skew == 0 ? whole : whole.slice(skew, size)).order(ByteOrder.nativeOrder());
    }

    static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("OpenCL status " + status);
        }
    }

    static IllegalStateException noDevice() {
        return new IllegalStateException("no device of type " + DEVICE_TYPE);
    }
}
