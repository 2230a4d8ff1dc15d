package org.ferrocl.compat.program;

import com.jogamp.opencl.CLCommandQueue;

/** Every command that moves the pixels of images, but for mapping, which stock cannot do. */
final class ImageTransfers extends Calls {
    private final CLCommandQueue q = w.queue;

    ImageTransfers(World world) {
        super(world);
    }

    @Override
    void declare() {
        writes();
        reads();
        copies();
        fromBuffers();
        toBuffers();
    }

    /** An origin or a range in depth. */
    private int z() {
        return 1 + w.below(2);
    }

    private int rowPitch() {
        return w.oneOf(0, 32, 64);
    }

    private void writes() {
        step(() -> q.putWriteImage(w.flat(), w.flip()));
        step(() -> q.putWriteImage(w.flat(), w.flip(), w.events()));
        step(() -> q.putWriteImage(w.flat(), w.flip(), w.after(), w.events()));
        step(() -> q.putWriteImage(w.flat(), rowPitch(), n(), n(), n(), n(), w.flip()));
        step(() -> q.putWriteImage(w.flat(), rowPitch(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putWriteImage(w.cube(), w.flip()));
        step(() -> q.putWriteImage(w.cube(), w.flip(), w.events()));
        step(() -> q.putWriteImage(w.cube(), w.flip(), w.after(), w.events()));
        step(() -> q.putWriteImage(w.cube(), rowPitch(), 0, n(), n(), z(), n(), n(), z(), w.flip()));
        step(() -> q.putWriteImage(w.cube(), 64, 512, n(), n(), z(), n(), n(), z(), w.flip(), w.after(), w.events()));
    }

    private void reads() {
        step(() -> q.putReadImage(w.flat(), w.flip()));
        step(() -> q.putReadImage(w.flat(), w.flip(), w.events()));
        step(() -> q.putReadImage(w.flat(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadImage(w.flat(), rowPitch(), n(), n(), n(), n(), w.flip()));
        step(() -> q.putReadImage(w.flat(), rowPitch(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadImage(w.cube(), w.flip()));
        step(() -> q.putReadImage(w.cube(), w.flip(), w.events()));
        step(() -> q.putReadImage(w.cube(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadImage(w.cube(), rowPitch(), 0, n(), n(), z(), n(), n(), z(), w.flip()));
        step(() -> q.putReadImage(w.cube(), 64, 512, n(), n(), z(), n(), n(), z(), w.flip(), w.after(), w.events()));
    }

    private void copies() {
        step(() -> q.putCopyImage(w.flat(), w.flat()));
        step(() -> q.putCopyImage(w.flat(), w.flat(), w.events()));
        step(() -> q.putCopyImage(w.flat(), w.flat(), w.after(), w.events()));
        step(() -> q.putCopyImage(w.flat(), w.flat(), n(), n(), n(), n(), n(), n()));
        step(() -> q.putCopyImage(w.flat(), w.flat(), n(), n(), n(), n(), n(), n(), w.after(), w.events()));
        step(() -> q.putCopyImage(w.cube(), w.cube()));
        step(() -> q.putCopyImage(w.cube(), w.cube(), w.events()));
        step(() -> q.putCopyImage(w.cube(), w.cube(), w.after(), w.events()));
        step(() -> q.putCopyImage(w.cube(), w.cube(), n(), n(), z(), n(), n(), z(), n(), n(), z()));
        step(() -> q.putCopyImage(w.flat(), w.cube(), n(), n(), 0, n(), n(), z(), n(), n(), 1, w.after(), w.events()));
    }

    private void fromBuffers() {
        step(() -> q.putCopyBufferToImage(w.buffer(), w.flat()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.flat(), w.events()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.flat(), w.after(), w.events()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.flat(), 8L * n(), n(), n(), n(), n()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.flat(), 8L * n(), n(), n(), n(), n(), w.after(), w.events()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.cube()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.cube(), w.events()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.cube(), w.after(), w.events()));
        step(() -> q.putCopyBufferToImage(w.buffer(), w.cube(), 8L * n(), n(), n(), z(), n(), n(), z()));
        step(() ->
                q.putCopyBufferToImage(w.buffer(), w.cube(), 8, n(), n(), z(), n(), n(), z(), w.after(), w.events()));
    }

    private void toBuffers() {
        step(() -> q.putCopyImageToBuffer(w.flat(), w.buffer()));
        step(() -> q.putCopyImageToBuffer(w.flat(), w.buffer(), w.events()));
        step(() -> q.putCopyImageToBuffer(w.flat(), w.buffer(), w.after(), w.events()));
        step(() -> q.putCopyImageToBuffer(w.flat(), w.buffer(), n(), n(), n(), n(), 8L * n()));
        step(() -> q.putCopyImageToBuffer(w.flat(), w.buffer(), n(), n(), n(), n(), 8L * n(), w.after(), w.events()));
        step(() -> q.putCopyImageToBuffer(w.cube(), w.buffer()));
        step(() -> q.putCopyImageToBuffer(w.cube(), w.buffer(), w.events()));
        step(() -> q.putCopyImageToBuffer(w.cube(), w.buffer(), w.after(), w.events()));
        step(() -> q.putCopyImageToBuffer(w.cube(), w.buffer(), n(), n(), z(), n(), n(), z(), 8L * n()));
        step(() ->
                q.putCopyImageToBuffer(w.cube(), w.buffer(), n(), n(), z(), n(), n(), z(), 8, w.after(), w.events()));
    }
}
