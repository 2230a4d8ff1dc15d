package org.ferrocl.compat.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** A group of steps, each of which makes a few calls with random arguments and returns what they gave. */
abstract class Calls {
    final World w;
    private final List<Step> steps = new ArrayList<>();

    /** {@code place} is the file and line that declare the step. */
    record Step(String place, Callable<?> call) {}

    Calls(World world) {
        w = world;
    }

    abstract void declare();

    final List<Step> steps() {
        declare();
        return steps;
    }

    final void step(Callable<?> call) {
        StackWalker.StackFrame caller = StackWalker.getInstance()
                .walk(frames -> frames.skip(1).findFirst().orElseThrow());
        steps.add(new Step(caller.getFileName() + ":" + caller.getLineNumber(), call));
    }

    /** A random size of 1 to 4, so that an origin and a range of this size fit every image and rectangle. */
    final int n() {
        return 1 + w.below(4);
    }

    static List<Object> all(Object... values) {
        return Arrays.asList(values);
    }

    static String outcomeOf(Runnable call) {
        return Describe.outcome(() -> {
            call.run();
            return "done";
        });
    }
}
