package org.ferrocl.javacl.differential;

import static org.ferrocl.javacl.differential.Transcript.action;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.CLSampler;
import com.nativelibs4java.opencl.CLUserEvent;
import com.nativelibs4java.opencl.InfoName;
import com.nativelibs4java.opencl.JavaCL;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bridj.Pointer;

/** Every getter of every kind of object, the choice of devices, and events. */
record ObjectTour(CLContext context, CLQueue queue) {
    /** These vary between runs, name an address, or fail on the stock library only. */
    private static final Set<String> SKIPPED = Set.of(
            "getClass",
            "getIO",
            "getProgram",
            "getQueue",
            "getGlobalMemSize",
            "getMaxClockFrequency",
            "getReferenceCount",
            "getPartitionProperties",
            "getByteCount",
            "getGLObjectInfo");

    void run() {
        CLDevice device = queue.getDevice();
        CLBuffer<Integer> buffer = context.createIntBuffer(CLMem.Usage.InputOutput, 16);
        CLKernel kernel = context.createProgram("kernel void one(global int* a) { *a = 1; }")
                .createKernel("one", buffer);
        CLEvent event = kernel.enqueueTask(queue);
        event.waitFor();
        CLImageFormat format = new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelDataType.Float);
        List<Object> named = List.of(device.getPlatform(), device, context, kernel, event, context.createUserEvent());
        named.forEach(object -> value("name", object::toString));
        named.forEach(ObjectTour::getters);
        getters(queue);
        getters(context.createDefaultProfilingQueue());
        getters(context.createDefaultOutOfOrderQueueIfPossible());
        getters(buffer);
        getters(context.createSampler(true, CLSampler.AddressingMode.Clamp, CLSampler.FilterMode.Linear));
        getters(context.createImage2D(CLMem.Usage.Input, format, 4, 3));
        getters(context.createImage3D(CLMem.Usage.Input, format, 4, 3, 2));
        value("formats", () -> context.getSupportedImageFormats(CLMem.Flags.ReadWrite, CLMem.ObjectType.Image2D));
        devices(device);
        events(buffer);
        releases();
    }

    private static void getters(Object object) {
        Arrays.stream(object.getClass().getMethods())
                .filter(method ->
                        method.getParameterCount() == 0 && method.getName().matches("(get|is|has)[A-Z].*"))
                .filter(method -> !SKIPPED.contains(method.getName()))
                .sorted(Comparator.comparing(Method::getName))
                .forEach(method -> value(
                        object.getClass().getSimpleName() + "." + method.getName() + infoName(method),
                        () -> method.invoke(object)));
    }

    private static String infoName(Method method) {
        InfoName name = method.getAnnotation(InfoName.class);
        // The stock library doubles the prefix of the profiling queries.
        return name == null ? "" : " " + name.value().replace("CL_CL_", "CL_");
    }

    private void devices(CLDevice device) {
        CLPlatform platform = device.getPlatform();
        value("signature", device::createSignature);
        value("platforms", JavaCL::listPlatforms);
        value("platforms with a GPU", JavaCL::listGPUPoweredPlatforms);
        value("all devices", () -> platform.listAllDevices(true));
        value("CPUs", () -> platform.listCPUDevices(false));
        value("GPUs", () -> platform.listGPUDevices(true));
        value("devices of a type", () -> platform.listDevices(CLDevice.Type.All, true));
        value("best device", () -> JavaCL.getBestDevice().equals(device));
        value("best by every feature", () -> JavaCL.getBestDevice(CLPlatform.DeviceFeature.values()));
        value("best of none", () -> CLPlatform.getBestDevice(List.of(), List.of()));
        value("context of no device", () -> platform.createContext(null));
        value(
                "context with a bad property",
                () -> JavaCL.createContext(Map.of(CLPlatform.ContextProperties.GLContext, "x"), device));
        value("equal parts", () -> device.createSubDevicesEqually(1));
        value(
                "parent of a part",
                () -> device.createSubDevicesByCounts(1)[0].getParent().equals(device));
        value(
                "extension",
                () -> device.replaceDoubleExtensionByExtensionActuallyAvailable(
                        "#pragma OPENCL EXTENSION cl_amd_fp64 : enable\n// cl_amd_fp64"));
        value("first property", () -> context.putClientProperty("key", 1));
        value("second property", () -> context.putClientProperty("key", 2) + " " + context.getClientProperty("key"));
    }

    private void events(CLBuffer<Integer> buffer) {
        Pointer<Integer> data = Pointer.allocateInts(16);
        CLEvent marker = queue.enqueueMarker();
        for (CLEvent[] waits : new CLEvent[][] {
            {}, null, {null}, {marker}, {CLEvent.FIRE_AND_FORGET}, {marker, CLEvent.FIRE_AND_FORGET}
        }) {
            value("event of a write", () -> buffer.write(queue, data, false, waits));
            value("event of a blocking read", () -> buffer.read(queue, data, true, waits));
            value("event of a marker", () -> queue.enqueueMarker(waits));
            value("event of a barrier", () -> queue.enqueueBarrier(waits) != null);
        }
        action("wait for nothing", () -> CLEvent.waitFor(null, CLEvent.FIRE_AND_FORGET));
        CLUserEvent failed = context.createUserEvent();
        failed.setStatus(-5);
        value("value of a failure", failed::getCommandExecutionStatusValue);
        value("status of a failure", failed::getCommandExecutionStatus);
    }

    private static void releases() {
        CLContext context = JavaCL.createBestContext();
        CLQueue queue = context.createDefaultQueue();
        CLBuffer<Integer> buffer = context.createIntBuffer(CLMem.Usage.InputOutput, Pointer.pointerToInts(4, 5));
        CLKernel kernel = context.createProgram("kernel void two(global int* a) { *a = 2; }")
                .createKernel("two", buffer);
        kernel.getProgram().release();
        context.release();
        action("second release", context::release);
        value(
                "use after the release of program and context",
                () -> buffer.read(queue, kernel.enqueueTask(queue)).getInts());
        CLBuffer<Long> twin = buffer.asCLLongBuffer();
        value("twins are equal", () -> ((CLMem) twin).equals(buffer));
        buffer.release();
        value("use after the release of a twin", () -> twin.read(queue).getLongs());
    }
}
