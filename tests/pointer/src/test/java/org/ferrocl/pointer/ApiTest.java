package org.ferrocl.pointer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.ferrocl.testing.ApiCheck;
import org.junit.jupiter.api.Test;

class ApiTest {
    /** Of BridJ's other packages, these hold nothing that data needs. */
    private static boolean isCheckedHere(String type) {
        return type.matches("org\\.bridj\\.(ann\\.|util\\.)?[^.]+");
    }

    @Test
    void onlyWhatIsListedIsMissing() throws IOException {
        ApiCheck.Report report = ApiCheck.compare(
                System.getProperty("ferrocl.test.stock"),
                System.getProperty("ferrocl.test.ours"),
                ApiTest::isCheckedHere);
        Set<String> missing = report.gaps().stream().map(ApiTest::name).collect(Collectors.toCollection(TreeSet::new));
        assertEquals(
                leftOut(),
                missing,
                () -> report.gaps().stream().map(Object::toString).collect(Collectors.joining("\n")));
        assertTrue(report.members() > 1000, report.members() + " members compared");
    }

    /** Scripting languages find methods in this way. */
    @Test
    void methodsFoundThroughGetClassCanBeCalled() throws ReflectiveOperationException {
        Pointer<Integer> typed = Pointer.pointerToInts(7);
        assertEquals(7, typed.getClass().getMethod("get", long.class).invoke(typed, 0));
        Pointer<?> untyped = typed.asUntyped();
        assertEquals(
                7, untyped.getClass().getMethod("getIntAtIndex", long.class).invoke(untyped, 0));
    }

    private static Set<String> leftOut() throws IOException {
        try (var list = ApiTest.class.getResourceAsStream("left-out.txt")) {
            return new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .flatMap(line -> Stream.of(line.split(" ")))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    private static String name(ApiCheck.Gap gap) {
        // Subclasses lack what their superclass does.
        String type = gap.type()
                .substring("org.bridj.".length())
                .replace("TypedPointer", "Pointer")
                .replaceAll("ComplexDouble|StructObject", "NativeObject");
        String name = gap.member().isEmpty() ? type : type + "." + gap.member().replaceAll("[(:].*", "");
        return Set.of("missing", "not visible").contains(gap.problem()) ? name : gap.toString();
    }
}
