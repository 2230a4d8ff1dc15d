package org.ferrocl.lowlevel;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Runs each public method of the named classes on a new instance, so that one JVM serves many checks. */
public final class Checks {
    private Checks() {}

    public static void main(String[] classNames) throws Exception {
        for (String className : classNames) {
            Class<?> suite = Class.forName(className);
            for (Method check : in(suite)) {
                try (AutoCloseable instance =
                        (AutoCloseable) suite.getDeclaredConstructor().newInstance()) {
                    check.invoke(instance);
                    System.out.println("passed " + check.getName());
                } catch (InvocationTargetException e) {
                    System.out.println("failed " + check.getName());
                    e.getCause().printStackTrace(System.out);
                }
            }
        }
        LoadedNatives.print();
    }

    private static List<Method> in(Class<?> suite) {
        return Arrays.stream(suite.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .filter(method -> !method.getName().equals("close"))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }
}
