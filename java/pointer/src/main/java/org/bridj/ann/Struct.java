package org.bridj.ann;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.bridj.StructCustomizer;

/** Options for the layout of a struct. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.CONSTRUCTOR, ElementType.FIELD, ElementType.METHOD, ElementType.TYPE})
public @interface Struct {
    /** The widest alignment of any member, as in C's {@code #pragma pack}. */
    int pack() default -1;

    /** Has no effect on the layout. */
    int fieldCount() default -1;

    /** Has no effect on the layout. */
    int size() default -1;

    Class<? extends StructCustomizer> customizer() default StructCustomizer.class;
}
