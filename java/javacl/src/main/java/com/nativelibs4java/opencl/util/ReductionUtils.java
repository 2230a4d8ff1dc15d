package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.util.Pair;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.bridj.Pointer;
import org.ferrocl.javacl.Kernels;

/** Sums, products, minima and maxima of buffers. */
public class ReductionUtils {
    public ReductionUtils() {}

    /** A minimum or maximum passes over NaN, unless there is nothing else. */
    public enum Operation {
        Add,
        Multiply,
        Min,
        Max
    }

    /**
     * Reduces the vectors in a buffer to one, channel by channel. Lengths count vectors, and a vector of three takes the
     * room of four. {@code maxReductionSize} is a hint that changes nothing: the reductor sizes its own passes.
     */
    public interface Reductor<B> {
        int getChannels();

        /** Puts the result at the start of a buffer. */
        CLEvent reduce(
                CLQueue queue,
                CLBuffer<B> input,
                long length,
                CLBuffer<B> output,
                int maxReductionSize,
                CLEvent... eventsToWaitFor);

        /** Puts the result in host memory, where it is once the event completes. */
        CLEvent reduce(
                CLQueue queue,
                CLBuffer<B> input,
                long length,
                Pointer<B> output,
                int maxReductionSize,
                CLEvent... eventsToWaitFor);

        /** Waits for the result. */
        Pointer<B> reduce(
                CLQueue queue, CLBuffer<B> input, long length, int maxReductionSize, CLEvent... eventsToWaitFor);

        /** Waits for the result for the whole buffer. */
        Pointer<B> reduce(CLQueue queue, CLBuffer<B> input, CLEvent... eventsToWaitFor);
    }

    /** Builds a reductor for vectors of 1, 2, 3, 4, 8 or 16 channels. */
    public static <B> Reductor<B> createReductor(CLContext context, Operation operation, OpenCLType type, int channels)
            throws CLBuildException {
        return new Reduction<>(context, type, channels, source(type), macros(operation, type, channels));
    }

    /** The source of the kernel {@code reduce}, whose comment says how to launch it, and the macros that it needs. */
    public static Pair<String, Map<String, Object>> getReductionCodeAndMacros(
            Operation operation, OpenCLType type, int channels) throws IOException {
        return new Pair<>(source(type), macros(operation, type, channels));
    }

    private static String source(OpenCLType type) {
        return type.pragmas() + Kernels.source("reduction.cl");
    }

    private static Map<String, Object> macros(Operation operation, OpenCLType type, int channels) {
        if (!Arrays.asList(1, 2, 3, 4, 8, 16).contains(channels)) {
            throw new IllegalArgumentException("A vector has 1, 2, 3, 4, 8 or 16 channels, not " + channels);
        }
        boolean floating = type.isFloating();
        String limits = type == OpenCLType.Short || type == OpenCLType.Char
                ? "SHRT"
                : type.toCType().toUpperCase(Locale.ROOT);
        switch (operation) {
            case Add:
                return macros(type.vector(channels), "SUM", "0");
            case Multiply:
                return macros(type.vector(channels), "PRODUCT", "1");
            case Min:
                return macros(
                        type.vector(channels), floating ? "fmin" : "min", floating ? "INFINITY" : limits + "_MAX");
            default:
                return macros(
                        type.vector(channels), floating ? "fmax" : "max", floating ? "-INFINITY" : limits + "_MIN");
        }
    }

    private static Map<String, Object> macros(String operandType, String operation, String seed) {
        Map<String, Object> macros = new LinkedHashMap<>();
        macros.put("OPERAND_TYPE", operandType);
        macros.put("OPERATION", operation);
        macros.put("SEED", seed);
        return macros;
    }
}
