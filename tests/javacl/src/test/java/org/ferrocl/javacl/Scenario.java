package org.ferrocl.javacl;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.ferrocl.testing.Fork;

/** Runs methods of a class in a JVM of their own: each on a new instance, unless it is static. */
public final class Scenario {
    private Scenario() {}

    static Fork of(Class<?> type, String... methods) {
        return Fork.of(Scenario.class, type.getName(), String.join(",", methods));
    }

    public static void main(String[] arguments) throws Throwable {
        Class<?> type = Class.forName(arguments[0]);
        for (String name : arguments[1].split(",", -1)) {
            Method method = type.getDeclaredMethod(name);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            try {
                method.invoke(isStatic ? null : type.getDeclaredConstructor().newInstance());
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
}
