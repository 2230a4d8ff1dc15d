package org.ferrocl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Finds out why a call failed. This asks the driver many things, so it runs only after a failure. */
final class Explain {
    private Explain() {}

    /** An explanation that itself fails must not hide the failure. */
    private static String orNothing(Supplier<String> explanation) {
        try {
            return explanation.get();
        } catch (RuntimeException e) {
            return "";
        }
    }

    static String allocation(Context context, Kind kind, int status) {
        if (Status.isOutOfMemory(status) || status == Status.INVALID_BUFFER_SIZE) {
            return (status == Status.INVALID_BUFFER_SIZE ? "; the size must be from 1 to the device's limit" : "")
                    + memoryInUse(context);
        }
        return kind == Kind.IMAGE
                ? orNothing(() -> imageLimits(context.devices().get(0)))
                : "";
    }

    static String memoryInUse(Context context) {
        return orNothing(() -> {
            StringBuilder text = new StringBuilder();
            for (Device device : context.devices()) {
                text.append("; ").append(device.name()).append(" allows ");
                text.append(device.number(Query.DEVICE_MAX_MEM_ALLOC_SIZE)).append(" bytes in one object and has ");
                text.append(device.number(Query.DEVICE_GLOBAL_MEM_SIZE)).append(" in all");
            }
            LiveObjects live = context.liveObjects();
            return text + "; live in this context: " + live.memoryCount() + " memory objects of " + live.bytes()
                    + " bytes";
        });
    }

    private static String imageLimits(Device device) {
        if (device.number(Query.DEVICE_IMAGE_SUPPORT) == 0) {
            return "; " + device.name() + " supports no images";
        }
        return "; " + device.name() + " allows the formats that it lists, up to "
                + device.number(Query.DEVICE_IMAGE2D_MAX_WIDTH) + " x " + device.number(Query.DEVICE_IMAGE2D_MAX_HEIGHT)
                + " in 2D and " + device.number(Query.DEVICE_IMAGE3D_MAX_WIDTH) + " x "
                + device.number(Query.DEVICE_IMAGE3D_MAX_HEIGHT) + " x " + device.number(Query.DEVICE_IMAGE3D_MAX_DEPTH)
                + " in 3D";
    }

    static String imageSize(Memory memory) {
        Info info = memory.imageInfo();
        return memory.handle.kind != Kind.IMAGE
                ? ""
                : orNothing(() -> " of " + info.number(Query.IMAGE_WIDTH) + " x " + info.number(Query.IMAGE_HEIGHT)
                        + " x " + Math.max(1, info.number(Query.IMAGE_DEPTH)) + " pixels");
    }

    static String missingKernel(Program program, int status) {
        if (status == Status.INVALID_KERNEL_NAME) {
            return orNothing(() -> "; its kernels are: "
                    + program.info().string(Query.PROGRAM_KERNEL_NAMES).replace(";", ", "));
        }
        return status == Status.INVALID_PROGRAM_EXECUTABLE ? "; the program must first be built successfully" : "";
    }

    static String launch(Kernel kernel, Device device, int dimensions, long[] allGlobal, long[] allLocal, int status) {
        long[] global = Arrays.copyOf(allGlobal, dimensions);
        long[] local = Arrays.copyOf(allLocal, dimensions);
        boolean driverChooses = Arrays.stream(local).anyMatch(size -> size == 0);
        String call = kernel + " with global size " + Arrays.toString(global)
                + (driverChooses ? " and no local size" : " and local size " + Arrays.toString(local));
        switch (status) {
            case Status.INVALID_KERNEL_ARGS:
                return call + unsetArguments(kernel);
            case Status.INVALID_GLOBAL_WORK_SIZE:
                return call + "; each global size must be positive and fit the device's size_t";
            case Status.INVALID_WORK_GROUP_SIZE:
            case Status.INVALID_WORK_ITEM_SIZE:
            case Status.OUT_OF_RESOURCES:
            case Status.INVALID_VALUE:
                return call
                        + orNothing(() -> kernel.localMemoryShortage(device))
                        + orNothing(() -> requiredSize(kernel, device, local))
                        + (driverChooses ? "" : orNothing(() -> brokenLimits(kernel, device, global, local)));
            default:
                return call;
        }
    }

    static String unsetArguments(Kernel kernel) {
        List<String> unset = new ArrayList<>();
        for (int i = 0; i < kernel.argumentCount(); i++) {
            if (!kernel.isSet(i)) {
                unset.add(kernel.parameter(i));
            }
        }
        return unset.isEmpty() ? "" : "; not set: " + String.join(", ", unset);
    }

    private static String requiredSize(Kernel kernel, Device device, long[] local) {
        long[] required = kernel.workGroupInfo(device).numbers(Query.KERNEL_COMPILE_WORK_GROUP_SIZE);
        long[] given = {1, 1, 1};
        System.arraycopy(local, 0, given, 0, local.length);
        return required[0] == 0 || Arrays.equals(required, given)
                ? ""
                : "; the kernel's reqd_work_group_size is " + Arrays.toString(required);
    }

    private static String brokenLimits(Kernel kernel, Device device, long[] global, long[] local) {
        StringBuilder broken = new StringBuilder();
        long[] limits = device.info().numbers(Query.DEVICE_MAX_WORK_ITEM_SIZES);
        double items = 1;
        for (int i = 0; i < local.length; i++) {
            items *= (double) local[i];
            if (local[i] < 0 || local[i] > limits[i]) {
                broken.append(String.format(
                        "; local size %d in dimension %d is outside the device's limit of 1 to %d",
                        local[i], i, limits[i]));
            }
            if (global[i] % local[i] != 0) {
                broken.append(String.format(
                        "; global size %d in dimension %d is not divisible by local size %d", global[i], i, local[i]));
            }
        }
        long deviceLimit = device.number(Query.DEVICE_MAX_WORK_GROUP_SIZE);
        long kernelLimit = kernel.workGroupInfo(device).number(Query.KERNEL_WORK_GROUP_SIZE);
        if (items > (double) Math.min(deviceLimit, kernelLimit)) {
            broken.append(String.format(
                    "; a work-group of %.0f items is above the limit of %d for this kernel and %d for %s",
                    items, kernelLimit, deviceLimit, device.name()));
        }
        return broken.toString();
    }
}
