package org.ferrocl.javacl.differential;

import com.nativelibs4java.opencl.CLException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;

/** Prints what each step returns or throws, one line a step. Of an exception it prints the type, not the wording. */
final class Transcript {
    private Transcript() {}

    interface Action {
        void run() throws Exception;
    }

    static void value(String step, Callable<?> call) {
        String outcome;
        try {
            outcome = text(call.call());
        } catch (InvocationTargetException e) {
            outcome = failure(e.getCause());
        } catch (Exception | OutOfMemoryError e) {
            outcome = failure(e);
        }
        System.out.println("> " + step + ": " + outcome.replace("\n", "\\n"));
    }

    static void action(String step, Action action) {
        value(step, () -> {
            action.run();
            return "done";
        });
    }

    static String text(Object value) {
        return Arrays.deepToString(value instanceof Map<?, ?> map ? map.values().toArray() : new Object[] {value});
    }

    private static String failure(Throwable thrown) {
        // Where the stock library throws a bare RuntimeException, ours throws this subclass.
        Class<?> type = thrown.getClass() == IllegalStateException.class ? RuntimeException.class : thrown.getClass();
        return "throws " + type.getName() + (thrown instanceof CLException e ? " " + e.getCode() : "");
    }
}
