package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.util.Transformer;
import com.nativelibs4java.opencl.util.fft.DoubleDFT;
import com.nativelibs4java.opencl.util.fft.DoubleFFTPow2;
import com.nativelibs4java.opencl.util.fft.FloatDFT;
import com.nativelibs4java.opencl.util.fft.FloatFFTPow2;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FourierTest extends OnDevice {
    private static Map<String, Transformer<?, ?>> transformers;

    @BeforeAll
    static void create() throws IOException {
        transformers = Map.of(
                "float FFT", new FloatFFTPow2(CONTEXT),
                "float DFT", new FloatDFT(CONTEXT),
                "double FFT", new DoubleFFTPow2(CONTEXT),
                "double DFT", new DoubleDFT(CONTEXT));
    }

    @SuppressWarnings("unchecked")
    private static <T, A> Transformer<T, A> transformer(String name) {
        return (Transformer<T, A>) transformers.get(name);
    }

    @ParameterizedTest
    @CsvSource({
        "float FFT, 1",
        "float FFT, 2",
        "float FFT, 256",
        "double FFT, 512",
        "float DFT, 1",
        "float DFT, 67",
        "double DFT, 150"
    })
    void agreesWithTheDefinitionAndInvertsInPlace(String name, int length) {
        boolean doubles = name.startsWith("double");
        double error = doubles ? 1e-11 : 1e-4;
        double[] signal = random.doubles(2L * length, -1, 1).toArray();
        Transformer<Object, Object> transformer = transformer(name);
        CLBuffer<Object> input = buffer(doubles, signal);
        CLBuffer<Object> output = buffer(doubles, new double[signal.length]);

        CLEvent forward =
                beforeInputArrives(input, written -> transformer.transform(QUEUE, input, output, false, written));
        assertArrayEquals(byDefinition(signal), read(output, forward), error);
        CLEvent back = transformer.transform(QUEUE, output, output, true, CLEvent.FIRE_AND_FORGET);
        assertArrayEquals(signal, read(output, back), error);
    }

    @Test
    void findsAToneInALongArray() {
        int length = 1 << 18;
        int tone = 12_345;
        float[] signal = new float[2 * length];
        for (int i = 0; i < length; i++) {
            signal[2 * i] = (float) Math.cos(2 * Math.PI * tone * i / length) / length;
            signal[2 * i + 1] = (float) Math.sin(2 * Math.PI * tone * i / length) / length;
        }
        float[] expected = new float[2 * length];
        expected[2 * tone] = 1;
        assertArrayEquals(
                expected, FourierTest.<Float, float[]>transformer("float FFT").transform(QUEUE, signal, false), 1e-5f);
    }

    @Test
    void refusesLengthsThatDoNotFit() {
        Transformer<Float, float[]> fft = transformer("float FFT");
        assertEquals(0, fft.transform(QUEUE, new float[0], false).length);
        assertThrows(UnsupportedOperationException.class, () -> fft.transform(QUEUE, new float[6], false));
        assertRefused("not 3 values", () -> fft.transform(QUEUE, new float[3], false));
        assertRefused(
                "holds 2 elements, and needs 4",
                () -> fft.transform(QUEUE, buffer(new float[4]), buffer(new float[2]), false));
    }

    private static double[] byDefinition(double[] signal) {
        int length = signal.length / 2;
        double[] spectrum = new double[signal.length];
        for (int k = 0; k < length; k++) {
            for (int j = 0; j < length; j++) {
                double angle = -2 * Math.PI * (j * k % length) / length;
                spectrum[2 * k] += signal[2 * j] * Math.cos(angle) - signal[2 * j + 1] * Math.sin(angle);
                spectrum[2 * k + 1] += signal[2 * j] * Math.sin(angle) + signal[2 * j + 1] * Math.cos(angle);
            }
        }
        return spectrum;
    }
}
