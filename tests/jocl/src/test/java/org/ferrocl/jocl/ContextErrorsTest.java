package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLErrorHandler;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.ferrocl.Diagnostics;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** Error handlers, on the test driver: PoCL never calls them. */
class ContextErrorsTest {
    public static void main(String[] arguments) {
        List<String> heard = new CopyOnWriteArrayList<>();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            heard.add("uncaught " + e.getMessage());
            e.printStackTrace();
        });
        CLContext context = CLContext.create();
        List<CLErrorHandler> handlers = Stream.of("a", "b", "c")
                .<CLErrorHandler>map(name ->
                        (message, data, size) -> heard.add(name + " " + message + " " + data.get() + " " + size))
                .toList();
        context.addCLErrorHandler((message, data, size) -> {
            throw new IllegalStateException("boom");
        });
        handlers.forEach(context::addCLErrorHandler);
        context.removeCLErrorHandler(handlers.get(1));

        TestDriver.fireContextError(context.ID, "größe", new byte[] {7, 8});
        Eventually.holds("the handlers have run", () -> heard.size() == 3);
        assertEquals(List.of("uncaught boom", "a größe 7 2", "c größe 7 2"), heard);

        heard.clear();
        context.getCL().clRetainContext(context.ID);
        context.getCL().clReleaseContext(context.ID);
        System.gc();
        TestDriver.fireContextErrorHere(context.ID, "again", new byte[] {9});
        Eventually.holds("the handlers have run again", () -> heard.contains("c again 9 1"));
        context.release();
        Eventually.holds("the listener is gone", () -> Diagnostics.listeners() == 0);
    }

    @Test
    void eachHandlerHearsEachErrorWithItsPrivateData() {
        assertTrue(Fork.of(ContextErrorsTest.class).withTestDriver().succeed().contains("boom"));
    }
}
