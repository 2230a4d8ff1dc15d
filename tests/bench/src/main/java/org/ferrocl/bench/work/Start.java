package org.ferrocl.bench.work;

import org.ferrocl.bench.binding.Binding;

/** Times one start, and answers as a {@link Worker} does. */
public final class Start {
    private Start() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        long start = System.nanoTime();
        Binding.open();
        long nanos = System.nanoTime() - start;
        System.out.println("@ 0 " + nanos);
    }
}
