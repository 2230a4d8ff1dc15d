package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgramBuilder;
import com.jogamp.opencl.util.CLBuildConfiguration;
import com.jogamp.opencl.util.CLProgramConfiguration;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Build configurations on disk. */
class SavedConfigurationTest extends OnDevice {
    private static final String SOURCE = "kernel void answer(global int *out) { out[0] = ANSWER; }";

    /** Loads the first file, if there is one, and saves a built configuration to the second. */
    static final class Exchange {
        public static void main(String[] files) throws Exception {
            CLContext context = CLContext.create(CLPlatform.getDefault().listCLDevices()[0]);
            try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(files[0])))) {
                System.out.println(CLProgramBuilder.loadConfiguration(in, context)
                        .build()
                        .createCLKernels()
                        .keySet());
            }
            CLProgramConfiguration configuration = context.createProgram(SOURCE)
                    .prepare()
                    .withDefine("ANSWER", 42)
                    .withOption("-w");
            configuration.build();
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(Path.of(files[1])))) {
                configuration.save(out);
            }
            context.release();
        }
    }

    private static byte[] saved(CLBuildConfiguration configuration) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            configuration.save(out);
        }
        return bytes.toByteArray();
    }

    private static ObjectInputStream stream(byte[] bytes) throws IOException {
        return new ObjectInputStream(new ByteArrayInputStream(bytes));
    }

    private CLProgramConfiguration built() {
        CLProgramConfiguration configuration =
                context.createProgram(SOURCE).prepare().withDefine("ANSWER", 42).withOption("-w");
        configuration.build();
        return configuration;
    }

    @ParameterizedTest
    @EnumSource
    void stockReadsOursAndWeReadStocks(Release release, @TempDir Path folder) throws Exception {
        Path ours = Files.write(
                folder.resolve("ours"),
                saved(CLProgramBuilder.createConfiguration(context.createProgram(SOURCE))
                        .withDefine("ANSWER", 1)));
        Path theirs = folder.resolve("theirs");
        assertTrue(release.onStock(Exchange.class, ours.toString(), theirs.toString())
                .succeed()
                .contains("[answer]"));

        byte[] bytes = Files.readAllBytes(theirs);
        assertEquals(
                42,
                resultOf(CLProgramBuilder.loadConfiguration(stream(bytes), context)
                        .build()
                        .createCLKernel("answer")));
        assertTrue(CLProgramBuilder.loadConfiguration(stream(bytes))
                .toString()
                .contains("options=[-w], defines=[-D ANSWER=42]"));
    }

    @Test
    void aBuiltProgramComesBackFromItsBinaries() throws Exception {
        CLProgramConfiguration loaded = CLProgramBuilder.loadConfiguration(stream(saved(built())), context);
        assertEquals(42, resultOf(loaded.resetDefines().build().createCLKernel("answer")));
    }

    @Test
    void optionsAloneServeAnyProgram() throws Exception {
        CLBuildConfiguration options = built().asBuildConfiguration();
        CLBuildConfiguration loaded = CLProgramBuilder.loadConfiguration(stream(saved(options)));
        assertEquals(options, loaded);
        assertEquals(
                42, resultOf(loaded.clone().build(context.createProgram(SOURCE)).createCLKernel("answer")));
        assertRefused(
                IOException.class,
                () -> CLProgramBuilder.loadConfiguration(stream(saved(options)), context),
                "no source");
    }

    @Test
    void aFileThatIsCutShortIsCalledDamaged() throws IOException {
        byte[] whole = saved(built());
        for (int length = 4; length < whole.length; length += length < 600 ? 7 : whole.length / 10) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertRefused(IOException.class, () -> CLProgramBuilder.loadConfiguration(stream(cut), context), "damaged");
        }
    }

    @Test
    void soIsOneWithAChangedByteInItsSourceOrItsBinary() throws IOException {
        byte[] whole = saved(built());
        int inSource = new String(whole, StandardCharsets.ISO_8859_1).indexOf("out[0]") + 4;
        for (int at : new int[] {inSource, whole.length / 2}) {
            byte[] changed = whole.clone();
            changed[at] ^= 1;
            assertRefused(
                    IOException.class, () -> CLProgramBuilder.loadConfiguration(stream(changed), context), "damaged");
        }
    }

    /** Notes that it was read. */
    private static final class Stranger implements Serializable {
        private static final long serialVersionUID = 1;
        static final AtomicBoolean READ = new AtomicBoolean();

        private Object readResolve() {
            READ.set(true);
            return this;
        }
    }

    private static byte[] inASet(Object element) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new LinkedHashSet<>(List.of(element)));
        }
        return bytes.toByteArray();
    }

    @Test
    void otherClassesAreNotRead() {
        assertRefused(
                IOException.class,
                () -> CLProgramBuilder.loadConfiguration(stream(inASet(new Stranger()))),
                "Stranger");
        assertFalse(Stranger.READ.get());
    }

    @Test
    void java8HasTheFilterToo(@TempDir Path folder) throws IOException {
        String good = Files.write(folder.resolve("good"), saved(built())).toString();
        String bad = Files.write(folder.resolve("bad"), inASet(new Random(1))).toString();
        String output = Release.V2_3_2
                .onOurs(LoadConfigurations.class, good, bad)
                .jdk(Jdks.home(8))
                .options("-XX:-CheckJNICalls") // Java 8's own launcher fails them.
                .succeed();
        assertTrue(output.matches("(?s).*\\[answer].*it holds class java.util.Random.*"), output);
    }

    @Test
    void theStreamStillYieldsWhatFollows() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            CLProgramBuilder.createConfiguration().withOption("-w").save(out);
            out.writeObject(new ArrayList<>(List.of(1, 2)));
        }
        ObjectInputStream in = stream(bytes.toByteArray());
        assertEquals(CLProgramBuilder.createConfiguration().withOption("-w"), CLProgramBuilder.loadConfiguration(in));
        assertEquals(List.of(1, 2), in.readObject());
    }
}
