package com.jogamp.opencl.impl;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CLDeviceBinding;
import com.jogamp.opencl.spi.CLAccessorFactory;
import com.jogamp.opencl.spi.CLInfoAccessor;
import com.jogamp.opencl.spi.CLPlatformInfoAccessor;
import java.nio.Buffer;
import java.nio.IntBuffer;

/** Makes accessors that read through a given low-level binding. */
public class CLTLAccessorFactory implements CLAccessorFactory {
    public CLTLAccessorFactory() {}

    @Override
    public CLInfoAccessor createDeviceInfoAccessor(CL cl, long id) {
        return createDeviceInfoAccessor((CLDeviceBinding) cl, id);
    }

    @Override
    public CLInfoAccessor createDeviceInfoAccessor(CLDeviceBinding cl, long id) {
        return new CLTLInfoAccessor() {
            @Override
            protected int getInfo(int name, long valueSize, Buffer value, PointerBuffer valueSizeRet) {
                return cl.clGetDeviceInfo(id, name, valueSize, value, valueSizeRet);
            }
        };
    }

    @Override
    public CLPlatformInfoAccessor createPlatformInfoAccessor(CL cl, long id) {
        return new PlatformAccessor(cl, id);
    }

    private static final class PlatformAccessor extends CLTLInfoAccessor implements CLPlatformInfoAccessor {
        private final CL cl;
        private final long id;

        PlatformAccessor(CL cl, long id) {
            this.cl = cl;
            this.id = id;
        }

        @Override
        protected int getInfo(int name, long valueSize, Buffer value, PointerBuffer valueSizeRet) {
            return cl.clGetPlatformInfo(id, name, valueSize, value, valueSizeRet);
        }

        @Override
        public long[] getDeviceIDs(long type) {
            IntBuffer count = getBB(Integer.BYTES).asIntBuffer();
            int status = cl.clGetDeviceIDs(id, type, 0, null, count);
            if (status == CL.CL_DEVICE_NOT_FOUND) {
                return new long[0];
            }
            CLException.checkForError(status, "Cannot count the platform's devices");
            long[] ids = new long[count.get(0)];
            PointerBuffer handles = PointerBuffer.allocateDirect(ids.length);
            CLException.checkForError(
                    cl.clGetDeviceIDs(id, type, ids.length, handles, null), "Cannot list the platform's devices");
            handles.get(ids, 0, ids.length);
            return ids;
        }
    }
}
