package org.ferrocl.compat.program;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLCommandQueue.Mode;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLErrorHandler;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLSampler;
import com.jogamp.opencl.CLVersion;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.util.CLDeviceFilters;
import com.jogamp.opencl.util.CLPlatformFilters;
import com.jogamp.opencl.util.Filter;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Platforms, devices, contexts, versions and the enums. */
@SuppressWarnings("unchecked") // Stock's methods take varargs of Filter without @SafeVarargs.
final class DiscoveryCalls extends Calls {
    private final CLPlatform p = w.platform;

    DiscoveryCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        platforms();
        contexts();
        enums();
    }

    private CLDevice.Type type() {
        return w.oneOf(CLDevice.Type.CPU, CLDevice.Type.GPU, CLDevice.Type.ALL);
    }

    private CLVersion version() {
        return w.oneOf(CLVersion.CL_1_0, CLVersion.CL_1_1, p.getVersion(), w.device.getCVersion());
    }

    private String extension() {
        return w.oneOf("cl_khr_icd", "cl_khr_fp64", "cl_absent");
    }

    private Filter<CLDevice> deviceFilter() {
        return w.oneOf(
                CLDeviceFilters.type(type()),
                CLDeviceFilters.byteOrder(w.oneOf(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)),
                CLDeviceFilters.extension(extension()),
                CLDeviceFilters.glSharing(),
                CLDeviceFilters.queueMode(w.oneOf(Mode.values())));
    }

    private Filter<CLPlatform> platformFilter() {
        return w.oneOf(
                CLPlatformFilters.type(type()),
                CLPlatformFilters.version(version()),
                CLPlatformFilters.extension(extension()),
                CLPlatformFilters.glSharing(),
                CLPlatformFilters.queueMode(w.oneOf(Mode.values())));
    }

    private void platforms() {
        step(() -> all(outcomeOf(CLPlatform::initialize), CLPlatform.isAvailable(), CLPlatform.listCLPlatforms()));
        step(() -> all(CLPlatform.listCLPlatforms(platformFilter()), CLPlatform.getDefault(platformFilter())));
        step(() -> outcomeOf(CLPlatform::unloadCompiler));
        step(() -> w.inspect(p).equals(CLPlatform.getDefault()));
        step(() -> all(p.isAtLeast(version()), p.isAtLeast(n(), n()), p.isExtensionAvailable(extension())));
        step(() -> p.getInfoString(CL.CL_PLATFORM_NAME));
        step(() -> all(p.listCLDevices(), p.listCLDevices(type()), p.listCLDevices(deviceFilter())));
        step(() -> all(p.getMaxFlopsDevice(type()), p.getMaxFlopsDevice(deviceFilter())));
        step(() -> w.inspect(w.device).isExtensionAvailable(extension()));
        step(() -> all(w.device.equals(p.listCLDevices()[0]), w.device.equals(p.listCLDevices()[1])));
        step(() -> p.listCLDevices()[0].createCommandQueue());
        step(() -> all(
                w.device.getCLAccessor().getString(CL.CL_DEVICE_NAME),
                w.device.getCLAccessor().getLong(CL.CL_DEVICE_TYPE)));
        step(() -> {
            CLVersion version = w.inspect(version());
            return all(
                    version.compareTo(version()),
                    version.isAtLeast(version()),
                    version.isAtLeast(n(), n()),
                    version.isEqual(version()),
                    version.isEqual(1, w.below(3)),
                    version.equals(version()));
        });
    }

    private void contexts() {
        step(() -> w.made(CLContext.create()).equals(w.context));
        step(() -> w.temporary(CLContext.create(type())).getDevices());
        step(() -> w.temporary(CLContext.create(p, type())).getMaxFlopsDevice(type()));
        step(() -> w.made(CLContext.create(w.oneOf(p.listCLDevices()))));
        step(() -> {
            CLErrorHandler handler = (message, data, size) -> {};
            w.context.addCLErrorHandler(handler);
            w.context.removeCLErrorHandler(handler);
            return outcomeOf(() -> w.context.addCLErrorHandler(null));
        });
        // Stock doubles the first format and loses the last.
        step(() -> Arrays.asList(w.context.getSupportedImage2dFormats(Mem.READ_ONLY))
                .contains(w.format));
        step(() -> Arrays.asList(w.context.getSupportedImage3dFormats()).contains(w.format));
    }

    private void enums() {
        for (Class<?> outer : List.of(
                CLCommandQueue.class,
                CLDevice.class,
                CLEvent.class,
                CLImageFormat.class,
                CLMemory.class,
                CLProgram.class,
                CLSampler.class)) {
            step(() -> Stream.of(outer.getClasses())
                    .filter(Class::isEnum)
                    .collect(Collectors.toMap(Class::getSimpleName, this::noteConstants)));
        }
        step(() -> all(Mem.flagsToInt(new Mem[] {w.oneOf(Mem.values()), w.oneOf(Mem.values())}), Mem.flagsToInt(null)));
        step(() -> all(CLException.resolveErrorCode(-w.below(13)), CLException.resolveErrorCode(-30 - w.below(34))));
        step(() -> CLException.newException(-30 - w.below(34), "reason").getClass());
        step(() -> CLException.newException(-1 - w.below(12), "reason").getCLErrorString());
        step(() -> new CLException("reason").errorcode);
        step(() -> outcomeOf(() -> CLException.checkForError(-w.below(2), "reason")));
    }

    /** Notes each constant's place and OpenCL value, and what the look-ups make of that value. Returns the first. */
    private Object noteConstants(Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            Map<String, String> lookUps = new TreeMap<>();
            for (Field field : type.getFields()) {
                for (Method method : type.getMethods()) {
                    if (!field.isEnumConstant()
                            && method.getName().matches("values?Of")
                            && method.getParameterTypes()[0].isPrimitive()) {
                        lookUps.put(
                                method.getName(),
                                Describe.outcome(
                                        () -> all(field.get(constant), method.invoke(constant, field.get(constant)))));
                    }
                }
            }
            int place = Arrays.asList(type.getEnumConstants()).indexOf(constant);
            w.note(Map.of(type.getSimpleName() + "." + constant, all(place, lookUps)));
        }
        return type.getEnumConstants()[0];
    }
}
