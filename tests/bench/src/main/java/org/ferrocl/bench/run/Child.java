package org.ferrocl.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.work.Start;
import org.ferrocl.bench.work.Worker;

/** A contender's process, which speaks as {@link Worker} says. */
final class Child implements AutoCloseable {
    /** The folder that {@code scripts/bench pack} fills. */
    private static final Path HOME = Path.of(System.getProperty("bench.home"));

    private static final int PATIENCE_SECONDS = 60;
    private static final int EXIT_SECONDS = 2;
    private static final int LINES_KEPT = 40;
    private static final String ENDED = "ended";

    private final Process process;
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> chatter = new LinkedBlockingQueue<>(LINES_KEPT);

    /** With {@code startOnly} it times its start and exits. */
    Child(Contender contender, Driver driver, boolean startOnly) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command(contender, driver, startOnly)).redirectErrorStream(true);
        builder.environment().putAll(Driver.ENVIRONMENT);
        if (driver == Driver.IDLE) {
            builder.environment().put("FERROCL_TEST_DRIVER", "idle");
            builder.environment().put("OPENCL_LAYERS", lib(System.mapLibraryName("ferrocl_test_driver")));
        }
        process = builder.start();
        Thread reader = new Thread(this::read);
        reader.setDaemon(true);
        reader.start();
    }

    static List<String> command(Contender contender, Driver driver, boolean startOnly) {
        if (contender.binding == null) {
            String mode = startOnly ? "start" : contender == Contender.C_PINNED ? "pinned" : "pageable";
            return List.of(HOME.resolve("floor").toString(), Long.toString(driver.deviceType()), mode);
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:ErrorFile=" + HOME.resolve("crash-%p.log"),
                "-Djava.awt.headless=true",
                "-Dorg.lwjgl.librarypath=" + lib(contender.folder),
                "-D" + Binding.DEVICE_PROPERTY + "=" + driver.deviceType(),
                "-D" + Binding.CLASS_PROPERTY + "=" + Binding.class.getPackageName() + "." + contender.binding));
        String classPath = lib("bench.jar") + File.pathSeparator + lib(contender.folder) + "/*";
        if (startOnly) {
            command.addAll(List.of("-cp", classPath, Start.class.getName()));
        } else {
            command.addAll(List.of("-Xmx1g", "-XX:MaxDirectMemorySize=3g", "-Djmh.ignoreLock=true"));
            command.addAll(List.of("-cp", classPath + File.pathSeparator + lib("jmh") + "/*", Worker.class.getName()));
        }
        return command;
    }

    private static String lib(String name) {
        return HOME.resolve("lib").resolve(name).toString();
    }

    private void read() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            output.lines().forEach(line -> (line.startsWith("@ ") ? answers : chatter).offer(line));
        } catch (IOException | UncheckedIOException e) {
            chatter.offer(e.toString());
        }
        answers.add(ENDED);
    }

    String ask(String request) throws IOException, InterruptedException {
        if (process.isAlive()) {
            process.getOutputStream().write((request + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        }
        return answer();
    }

    String answer() throws IOException, InterruptedException {
        String answer = answers.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (answer == null || answer.equals(ENDED)) {
            throw new IOException((answer == null ? "no answer in " + PATIENCE_SECONDS + " s" : "it exited")
                    + chatter.stream().map(line -> "\n    " + line).collect(Collectors.joining()));
        }
        return answer.substring(2);
    }

    /** Lets it end by itself if it will, since a profiler gets its symbols then. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
            process.onExit()
                    .completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS)
                    .join();
        } catch (IOException e) {
            // It has ended already.
        }
        process.destroyForcibly().onExit().join();
    }
}
