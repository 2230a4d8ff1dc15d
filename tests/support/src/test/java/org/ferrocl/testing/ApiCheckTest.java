package org.ferrocl.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiCheckTest {
    private static final String STOCK = """
            public class Api {
                public static final int CONSTANT = 1;
                public int field;
                public void dropped() {}
                public void narrowed() {}
                public void instance() {}
                protected void open() {}
                public void reads() throws java.io.IOException {}
                public void many(int... values) {}
                public java.util.List<String> names() { return null; }
                public interface Listener { void hear(); }
                public static class Gone {}
                public static class Task implements Runnable { public void run() {} }
                public static class Box<T extends Number> { public T get() { return null; } }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void findsEachKindOfGap() throws IOException {
        String ours = """
                public class Api {
                    public static final int CONSTANT = 2;
                    public final int field = 0;
                    protected void narrowed() {}
                    public static void instance() {}
                    protected final void open() {}
                    public void reads() {}
                    public void many(int[] values) {}
                    public java.util.List<Object> names() { return null; }
                    public interface Listener { void hear(); void more(); }
                    public static final class Task { public void run() {} }
                    public static class Box<T extends Number & Runnable> { public T get() { return null; } }
                }
                """;
        assertEquals(
                List.of(
                        "Api.CONSTANT:I: constant 2 should be 1",
                        "Api.field:I: made final",
                        "Api.dropped()V: missing",
                        "Api.narrowed()V: not public",
                        "Api.instance()V: static differs",
                        "Api.open()V: made final",
                        "Api.reads()V: throws [], not [java/io/IOException]",
                        "Api.many([I)V: not varargs",
                        "Api.names()Ljava/util/List;: signature ()Ljava/util/List<Ljava/lang/Object;>;"
                                + " should be ()Ljava/util/List<Ljava/lang/String;>;",
                        "Api$Box: type parameters should be <0:Ljava/lang/Number;>",
                        "Api$Gone: missing",
                        "Api$Listener.more()V: new abstract method",
                        "Api$Task: made final",
                        "Api$Task: not a subtype of java.lang.Runnable"),
                gaps(ours));
    }

    @Test
    void acceptsInheritedMembersRenamedVariablesAndAdditions() throws IOException {
        String ours = "class Base { public void dropped() throws IllegalStateException {} }\n"
                + STOCK.replace("class Api", "class Api extends Base")
                        .replace("public void dropped", "public void added")
                        .replace("void hear();", "void hear(); default void more() {}")
                        .replace("T extends Number> { public T", "N extends Number> { public N");
        assertEquals(List.of(), gaps(ours));
    }

    private List<String> gaps(String ours) throws IOException {
        return ApiCheck.compare(jar("stock", STOCK), jar("ours", ours), name -> true).gaps().stream()
                .map(ApiCheck.Gap::toString)
                .toList();
    }

    private String jar(String name, String source) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        String jar = classes + ".jar";
        run("javac", Files.writeString(classes.resolve("Api.java"), source).toString());
        run("jar", "cf", jar, "-C", classes.toString(), ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments));
    }
}
