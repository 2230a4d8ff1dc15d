package org.ferrocl;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The meaning of {@code FERROCL_DEVICE}: a type, else an index, else a part of a device's or a platform's name. */
final class DeviceChoice {
    private static final List<String> TYPES = Arrays.asList("cpu", "gpu", "accelerator");

    private DeviceChoice() {}

    static Device pick(Dialect dialect, String choice) {
        List<Device> devices = OpenCL.devices(dialect);
        String wanted = choice.toLowerCase(Locale.ROOT);
        for (int i = 0; i < devices.size(); i++) {
            if (wanted.equals(devices.get(i).typeName()) || wanted.equals(Integer.toString(i))) {
                return devices.get(i);
            }
        }
        // "3090" is a name, but "3" is an index that is too high, and "gpu" a type that is absent.
        if (!isIndex(wanted) && !TYPES.contains(wanted)) {
            for (Device device : devices) {
                if (fullName(device).toLowerCase(Locale.ROOT).contains(wanted)) {
                    return device;
                }
            }
        }
        StringBuilder message = new StringBuilder("FERROCL_DEVICE=" + choice + " matches no device. There are:");
        for (int i = 0; i < devices.size(); i++) {
            message.append("\n  ").append(i).append(": ").append(devices.get(i).typeName());
            message.append(", ").append(fullName(devices.get(i)));
        }
        throw dialect.error(Status.DEVICE_NOT_FOUND, message.toString());
    }

    private static boolean isIndex(String choice) {
        int last = choice.length() - 1;
        return last < 2 && Character.isDigit(choice.charAt(0)) && Character.isDigit(choice.charAt(last));
    }

    private static String fullName(Device device) {
        return device.name() + " (" + device.platform().name() + ")";
    }
}
