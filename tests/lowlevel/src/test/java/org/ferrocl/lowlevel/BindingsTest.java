package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImpl;
import com.jogamp.opencl.llb.impl.CLImpl11;
import com.jogamp.opencl.llb.impl.CLImpl12;
import org.junit.jupiter.api.Test;

/** The Java side of our own low level. */
class BindingsTest {
    @Test
    void eachAddressTableHasItsVersionsFunctions() {
        long finish = new CLImpl().getAddressTable().getAddressFor("clFinish");
        assertNotEquals(0, finish);
        assertEquals(finish, CLImpl12.getAddressTable().getAddressFor("clFinish"));
        assertNotEquals(0, CLImpl12.getAddressTable().getAddressFor("clLinkProgram"));
        assertThrows(
                IllegalArgumentException.class, () -> CLImpl11.getAddressTable().getAddressFor("clLinkProgram"));
    }

    @Test
    void anIndexOutsideItsArrayIsRefused() {
        CL cl = new CLImpl();
        assertThrows(IllegalArgumentException.class, () -> cl.clCreateUserEvent(0, new int[1], 1));
        assertThrows(IllegalArgumentException.class, () -> cl.clCreateUserEvent(0, new int[1], -1));
    }
}
