package com.jogamp.opencl.spi;

import com.jogamp.opencl.impl.CLTLAccessorFactory;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CLDeviceBinding;

/**
 * Supplies the accessors through which a platform and its devices read their properties. Implement either form of
 * {@code createDeviceInfoAccessor}: JOCL 2.6.0 declared one and 2.3.2 the other.
 */
public interface CLAccessorFactory {
    default CLInfoAccessor createDeviceInfoAccessor(CL cl, long id) {
        return createDeviceInfoAccessor((CLDeviceBinding) cl, id);
    }

    default CLInfoAccessor createDeviceInfoAccessor(CLDeviceBinding cl, long id) {
        return new CLTLAccessorFactory().createDeviceInfoAccessor(cl, id);
    }

    CLPlatformInfoAccessor createPlatformInfoAccessor(CL cl, long id);
}
