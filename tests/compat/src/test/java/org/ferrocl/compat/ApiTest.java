package org.ferrocl.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Collectors;
import org.ferrocl.testing.ApiCheck;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApiTest {
    /** GlueGen's hook for loading the stock native library, which has nothing to load here. */
    private static final String LOADING_HOOK = "com.jogamp.opencl.llb.impl.CLDynamicLibraryBundleInfo";

    @ParameterizedTest
    @EnumSource
    void nothingOfTheStockApiIsMissing(Release release) {
        ApiCheck.Report report = ApiCheck.compare(
                release.path("jocl", "gluegen", "jogl"),
                release.path("ours", "gluegen", "jogl"),
                name -> name.startsWith("com.jogamp.opencl.") && !name.equals(LOADING_HOOK));

        System.out.println(release + ": compared " + report.types() + " types and " + report.members() + " members");
        assertTrue(report.types() > 140, "the stock jar was read");
        assertEquals("", report.gaps().stream().map(ApiCheck.Gap::toString).collect(Collectors.joining("\n")));
    }
}
