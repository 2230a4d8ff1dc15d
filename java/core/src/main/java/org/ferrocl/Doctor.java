package org.ferrocl;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;

/** {@code java -jar ferrocl-core.jar}: shows what is in use and tries each device. Exits with 1 if anything fails. */
public final class Doctor {
    private final PrintStream out = System.out;
    private final Dialect dialect = new Plain();
    private int devices;
    private int failures;

    private Doctor() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            System.err.println("Usage: java -jar ferrocl-core.jar");
            System.exit(2);
        }
        System.exit(new Doctor().examine() ? 0 : 1);
    }

    private boolean examine() {
        line("FerroCL", BundledLibraries.VERSION);
        line("Java", System.getProperty("java.version") + " on " + NativeLibrary.platform());
        try {
            line("Native library", NativeLibrary.load());
            line("OpenCL loader", loader());
            for (Platform platform : OpenCL.platforms(dialect)) {
                examine(platform);
            }
            if (devices == 0) {
                return conclude("No platform has a device. Check that the GPU is visible to this process"
                        + " (in a container: --gpus all), or install PoCL to run on the CPU.");
            }
            Device chosen = OpenCL.chosenDevice(dialect);
            if (chosen != null) {
                out.println();
                line("FERROCL_DEVICE", chosen.name());
            }
        } catch (Trouble | UnsatisfiedLinkError e) {
            return conclude(e.getMessage());
        }
        return conclude(failures == 0 ? null : failures + " of " + devices + " devices failed.");
    }

    private static String loader() {
        try {
            return Native.loadOpenCL();
        } catch (DriverException e) {
            // Listing the platforms fails next, with the whole story.
            return "none";
        }
    }

    private void examine(Platform platform) {
        out.println();
        line("Platform", platform.name() + ", " + platform.version());
        for (Device device : platform.devices(Device.ALL)) {
            int index = devices++;
            out.println();
            try {
                line("Device " + index, device.name() + " (" + device.typeName() + ")");
                showLimits(device);
                exercise(device);
            } catch (Trouble e) {
                line("  FAILED", e.getMessage());
                failures++;
            }
        }
    }

    private void showLimits(Device device) {
        Info info = device.info();
        line("  Version", info.string(Query.DEVICE_VERSION) + ", driver " + info.string(Query.DRIVER_VERSION));
        line("  Compute units", Long.toString(info.number(Query.DEVICE_MAX_COMPUTE_UNITS)));
        line(
                "  Memory",
                size(info.number(Query.DEVICE_GLOBAL_MEM_SIZE)) + " global, "
                        + size(info.number(Query.DEVICE_MAX_MEM_ALLOC_SIZE)) + " in one buffer, "
                        + size(info.number(Query.DEVICE_LOCAL_MEM_SIZE)) + " local");
        line(
                "  Work group",
                info.number(Query.DEVICE_MAX_WORK_GROUP_SIZE) + " items, at most "
                        + Arrays.toString(info.numbers(Query.DEVICE_MAX_WORK_ITEM_SIZES)));
        line(
                "  Images",
                info.number(Query.DEVICE_IMAGE_SUPPORT) == 0
                        ? "none"
                        : info.number(Query.DEVICE_IMAGE2D_MAX_WIDTH) + " x "
                                + info.number(Query.DEVICE_IMAGE2D_MAX_HEIGHT));
    }

    private void exercise(Device device) {
        Context context = Context.create(device.platform(), null, new Device[] {device}, 0, null);
        try {
            DeviceTrial trial = new DeviceTrial(Queue.create(context, device, 0));
            int wrong = trial.wrongResults();
            if (wrong > 0) {
                throw new Trouble("the test kernel got " + wrong + " of " + trial.items + " results wrong");
            }
            line("  Test kernel", "all " + trial.items + " results are right");
            line(
                    "  Transfers",
                    String.format(
                            Locale.ROOT,
                            "%.1f GB/s write, %.1f GB/s read (%s, %s)",
                            trial.rate(false),
                            trial.rate(true),
                            size(trial.bytes),
                            Diagnostics.pins() > 0 ? "pinned" : "not pinned"));
        } finally {
            context.release();
        }
    }

    private boolean conclude(String problem) {
        out.println();
        out.println(problem == null ? "Everything works." : problem);
        return problem == null;
    }

    private void line(String label, String value) {
        out.printf("%-17s %s%n", label, value);
    }

    private static String size(long bytes) {
        if (bytes >= 1 << 30) {
            return String.format(Locale.ROOT, "%.1f GiB", bytes / (double) (1 << 30));
        }
        return bytes >= 1 << 20 ? (bytes >> 20) + " MiB" : (bytes >> 10) + " KiB";
    }

    private static final class Trouble extends RuntimeException {
        private static final long serialVersionUID = 1;

        Trouble(String message) {
            super(message);
        }
    }

    private static final class Plain implements Dialect {
        @Override
        public RuntimeException error(int status, String message) {
            return new Trouble(message);
        }

        @Override
        public boolean collects() {
            return false;
        }

        @Override
        public boolean cascades() {
            return true;
        }
    }
}
