package org.ferrocl.compat.program;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Plays seeded random sequences of calls on whichever JOCL is on the class path, and writes down all that a program
 * could observe, as lines of a key, a tab and a value. Arguments: {@code high}, {@code low} or {@code faults}, the
 * file to write, and the number of seeds.
 */
public final class Transcript {
    private final PrintWriter out;

    private Transcript(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] args) throws IOException {
        try (PrintWriter out = new PrintWriter(args[1], StandardCharsets.UTF_8)) {
            Transcript transcript = new Transcript(out);
            for (int seed = 0; seed < Integer.parseInt(args[2]); seed++) {
                World world = new World(seed);
                if (args[0].equals("faults")) {
                    new Faults(world).probes().forEach((name, probe) -> transcript.note(name, Describe.outcome(probe)));
                } else {
                    transcript.play(seed, world, args[0].equals("low") ? low(world) : high(world));
                }
                world.context.release();
                transcript.note("seed " + seed + " released", Describe.value(world.releasedFlags()));
            }
        }
    }

    private static List<Calls> high(World world) {
        return List.of(
                new DiscoveryCalls(world),
                new MemoryCalls(world),
                new BufferTransfers(world),
                new ImageTransfers(world),
                new ProgramCalls(world),
                new KernelCalls(world),
                new EventCalls(world),
                new UtilityCalls(world));
    }

    private static List<Calls> low(World world) {
        return List.of(new LowLevelCalls(world), new BufferTransfers(world));
    }

    /** Makes each call once, in an order and with arguments that the seed decides. */
    private void play(int seed, World world, List<Calls> groups) {
        List<Calls.Step> steps = new ArrayList<>();
        groups.forEach(group -> steps.addAll(group.steps()));
        Random order = new Random(seed);
        Collections.shuffle(steps, order);
        for (int i = 0; i < steps.size(); i++) {
            String key = "seed " + seed + " step " + i + " " + steps.get(i).place();
            world.beginStep(order.nextLong());
            note(key, Describe.outcome(steps.get(i).call()));
            world.endStep((what, value) -> note(key + " " + what, value));
        }
    }

    private void note(String key, String value) {
        out.println(key + "\t" + value.replace("\n", "\\n").replace("\t", "\\t"));
        out.flush();
    }
}
