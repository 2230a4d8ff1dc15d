package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.testing.ApiCheck;
import org.junit.jupiter.api.Test;

class ApiTest {
    private static final String PACKAGE = "com.nativelibs4java.opencl.";
    private static final String STOCK = System.getProperty("ferrocl.test.stock");
    private static final String OURS = System.getProperty("ferrocl.test.dist");

    /** The OSGi activator, a copy of string helpers that no signature names, and what takes raw OpenCL types. */
    private static final Set<String> LEFT_OUT = Set.of(
            "com.ochafik.util.string.StringUtils",
            PACKAGE + "OSGiBundleActivator",
            PACKAGE + "JavaCL$OpenCLProbeLibrary.clGetPlatformIDs",
            PACKAGE + "JavaCL$OpenCLProbeLibrary.clGetPlatformInfo",
            PACKAGE + "JavaCL$OpenCLProbeLibrary.clIcdGetPlatformIDsKHR",
            PACKAGE + "JavaCL$OpenCLProbeLibrary.isOpenCL1_0");

    /** The raw {@code OpenCLLibrary} is left out whole. BridJ and the utilities have checks of their own. */
    private static boolean isCheckedHere(String type) {
        return Stream.of(PACKAGE + "library.", PACKAGE + "util.", "org.bridj.").noneMatch(type::startsWith);
    }

    @Test
    void onlyTheListedMembersAreMissing() {
        ApiCheck.Report report = ApiCheck.compare(STOCK, OURS, ApiTest::isCheckedHere);
        System.out.println(report.types() + " types and " + report.members() + " members compared");
        Set<String> missing = report.gaps().stream().map(ApiTest::name).collect(Collectors.toSet());
        assertEquals(LEFT_OUT, missing, report.gaps()::toString);
        assertTrue(report.types() > 100 && report.members() > 550);
    }

    private static String name(ApiCheck.Gap gap) {
        return gap.member().isEmpty()
                ? gap.type()
                : gap.type() + "." + gap.member().replaceAll("\\(.*", "");
    }
}
