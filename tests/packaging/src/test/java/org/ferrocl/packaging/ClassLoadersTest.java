package org.ferrocl.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;

/** An application server's life: several copies of the jars in one JVM, which come and go. */
class ClassLoadersTest {
    private static final String WORKS = "42, listener ran, error caught, ArithmeticException";

    /** Uses each way between Java and native code: calls, callbacks, exceptions and signals. */
    public static final class Application implements Callable<String> {
        private int zero;

        @Override
        public String call() throws InterruptedException {
            CLContext context = CLContext.create();
            try {
                CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
                var number = context.createIntBuffer(1);
                CLKernel kernel = context.createProgram("kernel void answer(global int* x) { *x = 42; }")
                        .build()
                        .createCLKernel("answer");
                CLEventList events = new CLEventList(1);
                CountDownLatch heard = new CountDownLatch(1);
                queue.put1DRangeKernel(kernel.putArg(number), 0, 1, 0, events);
                events.getEvent(0).registerCallback((event, status) -> heard.countDown());
                queue.putReadBuffer(number, true);
                heard.await();
                events.release();
                return number.getBuffer().get(0) + ", listener ran, " + error(queue, kernel) + ", " + division();
            } finally {
                context.release();
            }
        }

        private static String error(CLCommandQueue queue, CLKernel kernel) {
            try {
                queue.put1DRangeKernel(kernel, 0, 1 << 20, 1 << 20);
                return "no error";
            } catch (CLException e) {
                return "error caught";
            }
        }

        private String division() {
            try {
                return "7 / 0 = " + 7 / zero;
            } catch (ArithmeticException e) {
                return "ArithmeticException";
            }
        }
    }

    static final class Server {
        public static void main(String[] arguments) throws Exception {
            try (URLClassLoader second = deploy()) {
                Eventually.collected(runBeside(second));
                run(second);
                try (URLClassLoader third = deploy()) {
                    run(third);
                }
            }
        }

        private static Reference<ClassLoader> runBeside(ClassLoader other) throws Exception {
            try (URLClassLoader loader = deploy()) {
                run(loader);
                run(other);
                run(loader);
                return new WeakReference<>(loader);
            }
        }

        private static URLClassLoader deploy() throws Exception {
            List<URL> urls = new ArrayList<>(List.of(Jars.testClasses().toUri().toURL()));
            for (Path jar : Jars.all()) {
                urls.add(jar.toUri().toURL());
            }
            return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        }

        private static void run(ClassLoader loader) throws Exception {
            Class<?> application = loader.loadClass(Application.class.getName());
            System.out.println(((Callable<?>) application.getConstructor().newInstance()).call());
        }
    }

    @Test
    void twoWorkSideBySideAndAThirdAfterTheFirstIsCollected() {
        String output = Fork.of(Server.class).succeed();
        assertEquals(5, output.lines().filter(WORKS::equals).count(), output);
    }
}
