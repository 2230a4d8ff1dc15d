package org.ferrocl.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own, for cases that could crash or hang, or that need other settings. */
public final class Fork {
    private final String mainClass;
    private final List<String> arguments;
    private final List<String> options = new ArrayList<>(List.of(
            "-Xcheck:jni", "-XX:+AllowUserSignalHandlers", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-ea"));
    private final Map<String, String> environment = new HashMap<>();
    private Path javaHome = Path.of(System.getProperty("java.home"));
    private String classPath = System.getProperty("java.class.path");
    private Duration limit = Duration.ofMinutes(2);

    private Fork(String mainClass, String... arguments) {
        this.mainClass = mainClass;
        this.arguments = List.of(arguments);
        options.add("-XX:ErrorFile=" + Path.of(System.getProperty("java.io.tmpdir"), "hs_err_pid%p.log"));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("ferrocl.test."))
                .forEach(name -> options.add("-D" + name + "=" + System.getProperty(name)));
    }

    public static Fork of(Class<?> mainClass, String... arguments) {
        return new Fork(mainClass.getName(), arguments);
    }

    public static Fork of(String mainClass, String... arguments) {
        return new Fork(mainClass, arguments);
    }

    /** Adds JVM options, which override the defaults. */
    public Fork options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    public Fork env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Puts the test driver between the program and the real one. */
    public Fork withTestDriver() {
        return env("OPENCL_LAYERS", System.getProperty("ferrocl.test.driver"));
    }

    public Fork classPath(String path) {
        classPath = path;
        return this;
    }

    public Fork jdk(Path home) {
        javaHome = home;
        return this;
    }

    public Fork limit(Duration time) {
        limit = time;
        return this;
    }

    /** Runs the program to its end, and fails if it hangs or misuses JNI. */
    public Result run() {
        List<String> command = new ArrayList<>();
        command.add(javaHome.resolve("bin/java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, mainClass));
        command.addAll(arguments);
        try {
            Path log = Files.createTempFile("fork", ".log");
            try {
                return run(command, log);
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    private Result run(List<String> command, Path log) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            if (!ended) {
                throw new AssertionError(mainClass + arguments + " still ran after " + limit + ":\n" + output);
            }
            if (output.contains("in native method") || output.contains("WARNING: JNI")) {
                throw new AssertionError(mainClass + arguments + " misused JNI:\n" + output);
            }
            return new Result(process.exitValue(), output);
        } finally {
            process.destroyForcibly();
        }
    }

    /** Runs the program, fails unless it exits with 0, and returns what it printed. */
    public String succeed() {
        Result result = run();
        if (result.exitCode() != 0) {
            throw new AssertionError(
                    mainClass + arguments + " exited with " + result.exitCode() + ":\n" + result.output());
        }
        return result.output();
    }

    /** How a program ended, with its standard output and error together. */
    public record Result(int exitCode, String output) {}
}
