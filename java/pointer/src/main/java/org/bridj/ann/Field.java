package org.bridj.ann;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a public getter or field a member of its struct. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Field {
    /** Members lie in the order of these numbers. */
    int value();

    /** The number of an earlier member whose memory this one shares. */
    int unionWith() default -1;
}
