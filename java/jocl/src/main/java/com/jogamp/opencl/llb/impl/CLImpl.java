package com.jogamp.opencl.llb.impl;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLErrorHandler;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** The implementation of OpenCL 1.1. Instances have no state, and any thread may use them. */
public class CLImpl extends CLAbstractImpl {
    /*
     * The natives have the signatures of JogAmp's, so that one set of exports serves both jars. They need neither the
     * addresses of the driver's functions nor the slot for a global reference.
     */

    public CLImpl() {}

    /** The loader's entry points. */
    public CLProcAddressTable getAddressTable() {
        return addressTable;
    }

    @Override
    public long clCreateContext(
            PointerBuffer properties, PointerBuffer devices, CLErrorHandler handler, IntBuffer errcode) {
        return clCreateContext0(
                direct(properties, "properties"),
                Pointers.offset(properties),
                devices == null ? 0 : devices.remaining(),
                direct(devices, "devices"),
                Pointers.offset(devices),
                handler,
                null,
                Pointers.direct(errcode, "errcode_ret"),
                Pointers.offset(errcode),
                0);
    }

    private native long clCreateContext0(
            Object properties,
            int propertiesOffset,
            int deviceCount,
            Object devices,
            int devicesOffset,
            Object handler,
            long[] global,
            Object errcode,
            int errcodeOffset,
            long address);

    @Override
    public long clCreateContextFromType(
            PointerBuffer properties, long deviceType, CLErrorHandler handler, IntBuffer errcode) {
        return clCreateContextFromType0(
                direct(properties, "properties"),
                Pointers.offset(properties),
                deviceType,
                handler,
                null,
                Pointers.direct(errcode, "errcode_ret"),
                Pointers.offset(errcode),
                0);
    }

    private native long clCreateContextFromType0(
            Object properties,
            int propertiesOffset,
            long deviceType,
            Object handler,
            long[] global,
            Object errcode,
            int errcodeOffset,
            long address);

    @Override
    public int clReleaseContext(long context) {
        return clReleaseContextImpl(context, 0, 0);
    }

    /** As {@link #clReleaseContext}. The last two arguments are ignored. */
    public native int clReleaseContextImpl(long context, long global, long address);

    @Override
    public int clBuildProgram(
            long program, int deviceCount, PointerBuffer devices, String options, BuildProgramCallback listener) {
        return clBuildProgram0(
                program, deviceCount, direct(devices, "devices"), Pointers.offset(devices), options, listener, 0);
    }

    private native int clBuildProgram0(
            long program,
            int deviceCount,
            Object devices,
            int devicesOffset,
            String options,
            BuildProgramCallback listener,
            long address);

    @Override
    public int clSetEventCallback(long event, int status, CLEventCallback listener) {
        return clSetEventCallback0(event, status, listener, 0);
    }

    private native int clSetEventCallback0(long event, int status, CLEventCallback listener, long address);

    @Override
    public int clSetMemObjectDestructorCallback(long memory, CLMemObjectDestructorCallback listener) {
        return clSetMemObjectDestructorCallback0(memory, listener, 0);
    }

    private native int clSetMemObjectDestructorCallback0(
            long memory, CLMemObjectDestructorCallback listener, long address);

    @Override
    public ByteBuffer clEnqueueMapImage(
            long queue,
            long image,
            int blocking,
            long flags,
            PointerBuffer origin,
            PointerBuffer region,
            PointerBuffer rowPitch,
            PointerBuffer slicePitch,
            int waitCount,
            PointerBuffer waits,
            PointerBuffer event,
            IntBuffer errcode) {
        return Pointers.inNativeOrder(clEnqueueMapImage0(
                queue,
                image,
                blocking,
                flags,
                direct(origin, "origin"),
                Pointers.offset(origin),
                direct(region, "region"),
                Pointers.offset(region),
                direct(rowPitch, "row_pitch"),
                Pointers.offset(rowPitch),
                direct(slicePitch, "slice_pitch"),
                Pointers.offset(slicePitch),
                waitCount,
                direct(waits, "event_wait_list"),
                Pointers.offset(waits),
                direct(event, "event"),
                Pointers.offset(event),
                Pointers.direct(errcode, "errcode_ret"),
                Pointers.offset(errcode),
                0,
                0));
    }

    private native ByteBuffer clEnqueueMapImage0(
            long queue,
            long image,
            int blocking,
            long flags,
            Object origin,
            int originOffset,
            Object region,
            int regionOffset,
            Object rowPitch,
            int rowPitchOffset,
            Object slicePitch,
            int slicePitchOffset,
            int waitCount,
            Object waits,
            int waitsOffset,
            Object event,
            int eventOffset,
            Object errcode,
            int errcodeOffset,
            long getImageInfoAddress,
            long mapImageAddress);

    private static Buffer direct(PointerBuffer pointers, String name) {
        return Pointers.direct(Pointers.buffer(pointers), name);
    }
}
