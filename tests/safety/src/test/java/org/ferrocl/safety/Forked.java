package org.ferrocl.safety;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** A test whose body runs in a JVM of its own. */
@Test
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(Forked.Runner.class)
@interface Forked {
    boolean testDriver() default false;

    /** Pairs of name and value. */
    String[] env() default {};

    /** A JDK's version, or 0 for this one. */
    int jdk() default 0;

    final class Runner implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> test, ExtensionContext context) {
            invocation.skip();
            Forked how = test.getExecutable().getAnnotation(Forked.class);
            Fork fork = Fork.of(
                    Runner.class,
                    test.getTargetClass().getName(),
                    test.getExecutable().getName());
            for (int i = 0; i < how.env().length; i += 2) {
                fork.env(how.env()[i], how.env()[i + 1]);
            }
            if (how.jdk() != 0) {
                fork.jdk(Jdks.home(how.jdk()));
            }
            (how.testDriver() ? fork.withTestDriver() : fork).succeed();
        }

        public static void main(String[] args) throws ReflectiveOperationException {
            Class<?> type = Class.forName(args[0]);
            type.getDeclaredMethod(args[1]).invoke(type.getDeclaredConstructor().newInstance());
        }
    }
}
