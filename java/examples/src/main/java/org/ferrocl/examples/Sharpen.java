package org.ferrocl.examples;

import com.jogamp.common.JogampRuntimeException;
import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.IntBuffer;
import java.util.Locale;

/** Sharpens a picture on an OpenCL device, checks each pixel against plain Java, and writes a PNG. */
public final class Sharpen {
    private static final int TIMINGS = 5;
    private static final int TILE = 16;

    private Sharpen() {}

    public static void main(String[] arguments) {
        if (arguments.length < 1 || arguments.length > 2) {
            fail("Usage: Sharpen OUTPUT.png [IMAGE]");
        }
        try {
            Picture picture = arguments.length == 2 ? PictureFiles.read(new File(arguments[1])) : Picture.fractal();
            Picture sharp = sharpen(picture);
            long wrong = Reference.differences(picture, sharp);
            if (wrong > 0) {
                fail(wrong + " pixels differ from those that plain Java computes.");
            }
            report("Check", "all %,d pixels equal plain Java's", sharp.pixels.length);
            PictureFiles.write(sharp, new File(arguments[0]));
            report("Wrote", "%s", arguments[0]);
        } catch (IOException | CLException | JogampRuntimeException | UnsatisfiedLinkError e) {
            fail(e.getMessage());
        } catch (OutOfMemoryError e) {
            fail("Java has too little memory for this picture. Give it more with -Xmx, or choose a smaller picture.");
        }
    }

    private static Picture sharpen(Picture picture) throws IOException {
        CLDevice device = bestDevice();
        report("Device", "%s (%s)", device.getName(), device.getPlatform().getName());
        report("Picture", "%d x %d", picture.width, picture.height);
        CLContext context = CLContext.create(device);
        try (InputStream source = Sharpen.class.getResourceAsStream("sharpen.cl")) {
            CLKernel kernel = context.createProgram(source).build().createCLKernel("sharpen");
            CLCommandQueue queue = device.createCommandQueue();
            CLBuffer<IntBuffer> in = context.createIntBuffer(picture.pixels.length, Mem.READ_ONLY);
            CLBuffer<IntBuffer> out = context.createIntBuffer(picture.pixels.length, Mem.WRITE_ONLY);
            in.getBuffer().put(picture.pixels).rewind();
            kernel.putArg(in).putArg(out).putArg(picture.width).putArg(picture.height);

            double write = fastest(() -> queue.putWriteBuffer(in, true).finish());
            double run = fastest(
                    () -> queue.put2DRangeKernel(kernel, 0, 0, tiled(picture.width), tiled(picture.height), 0, 0)
                            .finish());
            double read = fastest(() -> queue.putReadBuffer(out, true));
            report("Write", "%.2f ms, %.1f GB/s", write * 1e3, in.getCLSize() / write / 1e9);
            report("Kernel", "%.2f ms", run * 1e3);
            report("Read", "%.2f ms, %.1f GB/s", read * 1e3, out.getCLSize() / read / 1e9);

            Picture sharp = new Picture(picture.width, picture.height);
            out.getBuffer().get(sharp.pixels);
            return sharp;
        } finally {
            context.release();
        }
    }

    /** The one that {@code FERROCL_DEVICE} names, else any GPU before any other device, then the fastest. */
    private static CLDevice bestDevice() throws IOException {
        if (System.getenv("FERROCL_DEVICE") != null) {
            return CLPlatform.getDefault().getMaxFlopsDevice();
        }
        CLDevice best = null;
        for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
            for (CLDevice device : platform.listCLDevices()) {
                if (best == null || merit(device) > merit(best)) {
                    best = device;
                }
            }
        }
        if (best == null) {
            throw new IOException("No OpenCL driver has a device. Install your GPU vendor's driver, or PoCL.");
        }
        return best;
    }

    private static long merit(CLDevice device) {
        long speed = (long) device.getMaxComputeUnits() * device.getMaxClockFrequency();
        return device.getType() == CLDevice.Type.GPU ? Integer.MAX_VALUE + speed : speed;
    }

    /** Rounds up, so that the driver can choose a good work-group size whatever the picture's. */
    private static int tiled(int length) {
        return (length + TILE - 1) / TILE * TILE;
    }

    /** The seconds that the best of a few runs takes. */
    private static double fastest(Runnable step) {
        long best = Long.MAX_VALUE;
        for (int i = 0; i < TIMINGS; i++) {
            long start = System.nanoTime();
            step.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e9;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on an example's class path.
    private static void report(String label, String format, Object... values) {
        System.out.printf("%-8s %s%n", label, String.format(Locale.ROOT, format, values));
    }

    private static void fail(String message) {
        System.err.println(message);
        System.exit(1);
    }
}
