package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;

/** Calls that must throw, and so leave the model as it is. */
final class InvalidCalls {
    private InvalidCalls() {}

    static void makeOne(Dice dice, Lane lane, Modelled model) {
        CLCommandQueue queue = lane.queue;
        CLBuffer<ByteBuffer> buffer = model.buffer;
        int size = model.size();
        int outside = dice.oneIn(2) ? -dice.upTo(Integer.MAX_VALUE) : size - dice.below(64);
        int choice = dice.below(12);
        try {
            switch (choice) {
                case 0 -> queue.putWriteBuffer(buffer.cloneWith(dice.direct(64).position(dice.upTo(63))), false);
                case 1 -> queue.putReadBuffer(buffer.cloneWith(dice.direct(64).asReadOnlyBuffer()), false);
                case 2 -> queue.putWriteBuffer(buffer, outside, 64, dice.direct(64), false);
                case 3 -> queue.putReadBuffer(buffer, 0, 64, new byte[dice.below(64)]);
                case 4 -> queue.putCopyBuffer(buffer, buffer, 0, outside, 64, null);
                case 5 -> queue.putCopyBuffer(buffer, buffer, 0, dice.below(32), 32, null);
                case 6 ->
                    queue.putReadBufferRect(
                            buffer.cloneWith(dice.direct(dice.upTo(63))), 0, 0, 0, 0, 8, 8, false, null, null);
                case 7 -> queue.putMapBuffer(buffer, CLMemory.Map.WRITE, outside, 64, true);
                case 8 -> buffer.cloneWith(null).createSubBuffer(outside, 64);
                case 9 -> queue.putWriteBuffer(buffer.cloneWith(dice.direct(64)), false, new CLEventList(0));
                case 10 -> queue.putWriteBuffer(buffer.cloneWith(dice.direct(64)), false, releasedEvent(lane), null);
                default -> launchBadly(dice.below(lane.reportsLaunchErrorsAtOnce ? 4 : 2), lane, buffer);
            }
        } catch (CLException | IndexOutOfBoundsException expected) {
            return;
        }
        throw new AssertionError("invalid call " + choice + " was accepted");
    }

    private static CLEventList releasedEvent(Lane lane) {
        CLUserEvent event = CLUserEvent.create(lane.context);
        event.release();
        return new CLEventList(event);
    }

    /** The first two are refused before the driver sees them. */
    private static void launchBadly(int choice, Lane lane, CLBuffer<?> buffer) {
        CLKernel kernel = lane.program.createCLKernel("add");
        try {
            switch (choice) {
                case 0 -> lane.queue.put1DRangeKernel(kernel.setArg(0, buffer).setArg(1, 1), 0, -1, 0);
                case 1 -> lane.queue.putTask(kernel.setArg(0, 12_345L).setArg(1, 1));
                case 2 -> lane.queue.put1DRangeKernel(kernel.setArg(0, buffer).setArg(1, 1), 0, 1 << 20, 1 << 20);
                default -> lane.queue.putTask(kernel.setArg(0, buffer));
            }
        } finally {
            new Fate(lane.fate).release(kernel);
        }
    }
}
