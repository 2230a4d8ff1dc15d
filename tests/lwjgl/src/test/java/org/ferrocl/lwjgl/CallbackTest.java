package org.ferrocl.lwjgl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ferrocl.lwjgl.Rig.bytes;
import static org.ferrocl.lwjgl.Rig.ints;
import static org.ferrocl.lwjgl.Rig.pointers;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.opencl.CL10.CL_COMPLETE;
import static org.lwjgl.opencl.CL10.CL_FALSE;
import static org.lwjgl.opencl.CL10.CL_OUT_OF_HOST_MEMORY;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clFlush;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL11.clCreateUserEvent;
import static org.lwjgl.opencl.CL11.clSetEventCallback;
import static org.lwjgl.opencl.CL11.clSetMemObjectDestructorCallback;
import static org.lwjgl.opencl.CL11.clSetUserEventStatus;
import static org.lwjgl.opencl.CL12.clCompileProgram;
import static org.lwjgl.opencl.CL12.clLinkProgram;
import static org.lwjgl.opencl.CL12.clSetPrintfCallback;
import static org.lwjgl.opencl.Util.checkCLError;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjIntConsumer;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.APPLEContextLoggingUtil;
import org.lwjgl.opencl.CLBuildProgramCallback;
import org.lwjgl.opencl.CLCompileProgramCallback;
import org.lwjgl.opencl.CLContextCallback;
import org.lwjgl.opencl.CLEvent;
import org.lwjgl.opencl.CLEventCallback;
import org.lwjgl.opencl.CLLinkProgramCallback;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.CLMemObjectDestructorCallback;
import org.lwjgl.opencl.CLPrintfCallback;
import org.lwjgl.opencl.CLProgram;

class CallbackTest extends OnRig {
    private final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();

    private Object next() throws InterruptedException {
        return heard.poll(30, TimeUnit.SECONDS);
    }

    private static CLEventCallback onEvent(ObjIntConsumer<CLEvent> listener) {
        return new CLEventCallback() {
            @Override
            protected void handleMessage(CLEvent event, int status) {
                listener.accept(event, status);
            }
        };
    }

    private CLBuildProgramCallback onBuild() {
        return new CLBuildProgramCallback() {
            @Override
            protected void handleMessage(CLProgram program) {
                heard.add(program);
            }
        };
    }

    /** The event of a read that waits for the gate. */
    private CLEvent readAfter(CLEvent gate, IntBuffer into) {
        PointerBuffer event = pointers(0);
        checkCLError(
                clEnqueueReadBuffer(rig.queue, rig.buffer(7), CL_FALSE, 0, into, pointers(gate.getPointer()), event));
        clFlush(rig.queue);
        return rig.queue.getCLEvent(event.get(0));
    }

    @Test
    void anEventListenerRunsOnADaemonThreadAndMayBlockOnOpenCL() throws InterruptedException {
        CLEvent gate = clCreateUserEvent(rig.context, null);
        IntBuffer host = ints(0);
        CLEvent read = readAfter(gate, host);
        CLMem other = rig.buffer(8);
        checkCLError(clSetEventCallback(
                read,
                CL_COMPLETE,
                onEvent((event, status) -> heard.add(List.of(
                        event,
                        status,
                        host.get(0),
                        rig.read(other, 1)[0],
                        Thread.currentThread().isDaemon())))));

        clSetUserEventStatus(gate, CL_COMPLETE);

        assertEquals(List.of(read, CL_COMPLETE, 7, 8, true), next());
    }

    @Test
    void whatAListenerThrowsIsUncaughtAndLaterListenersRun() throws InterruptedException {
        Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> heard.add(thrown.getMessage()));
        try {
            CLEvent event = clCreateUserEvent(rig.context, null);
            clSetEventCallback(event, CL_COMPLETE, onEvent((source, status) -> {
                throw new IllegalStateException("thrown");
            }));
            clSetEventCallback(event, CL_COMPLETE, onEvent((source, status) -> heard.add("ran")));

            assertEquals(CL_SUCCESS, clSetUserEventStatus(event, CL_COMPLETE));

            assertEquals(Set.of("thrown", "ran"), Set.copyOf(List.of(next(), next())));
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(before);
        }
    }

    @Test
    void aListenerIsLetGoOnceItRanOrWasRefused() throws InterruptedException {
        CLEvent event = clCreateUserEvent(rig.context, null);
        WeakReference<?> accepted = listenTo(event, CL_SUCCESS);
        TestDriver.failNth("clSetEventCallback", 1, CL_OUT_OF_HOST_MEMORY);
        Eventually.collected(listenTo(event, CL_OUT_OF_HOST_MEMORY));

        clSetUserEventStatus(event, CL_COMPLETE);

        assertEquals(event, next());
        Eventually.collected(accepted);
    }

    private WeakReference<?> listenTo(CLEvent event, int expected) {
        CLEventCallback listener = onEvent((source, status) -> heard.add(source));
        assertEquals(expected, clSetEventCallback(event, CL_COMPLETE, listener));
        return new WeakReference<>(listener);
    }

    @Test
    void aBuildListenerRunsOnceWhetherTheBuildSucceedsOrFails() throws InterruptedException {
        CLProgram good = rig.program(Rig.SOURCE);
        CLProgram bad = rig.program("no OpenCL C");

        clBuildProgram(bad, rig.device, "", onBuild());
        assertEquals(bad, next());
        clBuildProgram(good, rig.device, "", onBuild());
        assertEquals(good, next());

        assertEquals(List.of(), List.copyOf(heard));
    }

    @Test
    void compileAndLinkListenersRun() throws InterruptedException {
        CLProgram object = rig.program(Rig.SOURCE);
        PointerBuffer header = pointers(rig.program("// unused").getPointer());

        clCompileProgram(object, rig.devices(), bytes("\0"), header, bytes("a.h\0"), new CLCompileProgramCallback() {
            @Override
            protected void handleMessage(CLProgram program) {
                heard.add(program);
            }
        });
        assertEquals(object, next());

        clLinkProgram(
                rig.context,
                rig.devices(),
                "",
                pointers(object.getPointer()),
                new CLLinkProgramCallback() {
                    @Override
                    protected void handleMessage(CLProgram program) {
                        heard.add("linked");
                    }
                },
                ints(0));
        assertEquals("linked", next());
    }

    @Test
    void aDestructorGetsItsMemoryObject() throws InterruptedException {
        CLMem buffer = rig.buffer(1);
        long handle = buffer.getPointer();
        checkCLError(clSetMemObjectDestructorCallback(buffer, new CLMemObjectDestructorCallback() {
            @Override
            protected void handleMessage(long memory) {
                heard.add(memory);
            }
        }));

        clReleaseMemObject(buffer);

        assertEquals(handle, next());
    }

    @Test
    void aContextListenerHearsEveryErrorUntilTheContextGoes() throws InterruptedException {
        Eventually.collected(hearTwoErrors());
    }

    private WeakReference<?> hearTwoErrors() throws InterruptedException {
        CLContextCallback listener = new CLContextCallback() {
            @Override
            protected void handleMessage(String message, ByteBuffer privateInfo) {
                heard.add(message + " " + (privateInfo == null ? null : UTF_8.decode(privateInfo)));
            }
        };
        try (Rig watched = new Rig(listener)) {
            TestDriver.fireContextError(watched.context.getPointer(), "déjà \uD83D\uDE80", "private".getBytes(UTF_8));
            assertEquals("déjà \uD83D\uDE80 private", next());
            TestDriver.fireContextErrorHere(watched.context.getPointer(), "again", new byte[0]);
            assertEquals("again null", next());
        }
        return new WeakReference<>(listener);
    }

    @Test
    void aContextCallbackInCReachesTheDriverAsItIs() throws Throwable {
        TestDriver.record();
        new Rig(APPLEContextLoggingUtil.STD_ERR_CALLBACK).close();

        DriverCall creation = TestDriver.recorded("clCreateContext").get(0);
        assertEquals(StockNatives.functionAddress("clLogMessagesToStderrAPPLE"), creation.value("pfn_notify"));
        assertEquals(0, creation.value("user_data"));
    }

    @Test
    void aPrintfListenerGetsJustItsText() throws InterruptedException {
        TestDriver.record();

        checkCLError(clSetPrintfCallback(rig.context, new CLPrintfCallback() {
            @Override
            protected void handleMessage(String text) {
                heard.add(text);
            }
        }));

        assertEquals("café", next());
        assertEquals(
                rig.context.getPointer(),
                TestDriver.recorded("clSetPrintfCallback").get(0).value("context"));
    }
}
