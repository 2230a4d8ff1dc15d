package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.impl.CLTLAccessorFactory;
import com.jogamp.opencl.impl.CLTLInfoAccessor;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** The protected constructors, through which programs wrap objects from the low level. */
class SubclassTest extends OnDevice {
    private static final class OwnContext extends CLContext {
        OwnContext(CLDevice device, ErrorDispatcher errors) {
            super(device.getPlatform(), createContext(device.getPlatform(), errors, null, device), errors);
        }

        OwnContext(CLDevice device) {
            this(device, createErrorHandler());
        }
    }

    private static final class OwnBuffer extends CLBuffer<ByteBuffer> {
        OwnBuffer(CLContext context, ByteBuffer host, long id) {
            super(context, host, getSizeImpl(context, id), id, CL.CL_MEM_READ_WRITE);
        }
    }

    private static final class OwnPlatform extends CLPlatform {
        OwnPlatform(long id) {
            super(id, new CLTLAccessorFactory());
        }
    }

    @Test
    void aContextAndABufferAreTakenOver() {
        CLBuffer<ByteBuffer> buffer;
        try (CLContext own = new OwnContext(device)) {
            long id = own.getCL().clCreateBuffer(own.ID, CL.CL_MEM_READ_WRITE, 64, null, new int[1], 0);
            buffer = new OwnBuffer(own, direct(64), id);
            assertEquals(64, buffer.getCLSize());
            own.getDevices()[0]
                    .createCommandQueue()
                    .putWriteBuffer(buffer, 0, 64, noise(64, 1))
                    .putReadBuffer(buffer, true);
            assertArrayEquals(noise(64, 1), bytesOf(buffer.getBuffer()));
        }
        assertTrue(buffer.isReleased());
    }

    @Test
    void accessorsOverTheLowLevelReadTheSameProperties() {
        CLPlatform platform = new OwnPlatform(device.getPlatform().ID);
        assertEquals(device.getPlatform().getProperties(), platform.getProperties());
        CLDevice same = platform.getMaxFlopsDevice();
        assertInstanceOf(CLTLInfoAccessor.class, same.getCLAccessor());
        assertEquals(device.getProperties(), same.getProperties());
    }
}
