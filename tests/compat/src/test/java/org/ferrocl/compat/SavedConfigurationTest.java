package org.ferrocl.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SavedConfigurationTest {
    @ParameterizedTest
    @EnumSource
    void aConfigurationThatStockSavedBuildsTheSameProgram(Release release, @TempDir Path folder) {
        String file = folder.resolve("configuration").toString();
        release.onStock("SavedConfiguration", "save", file).succeed();

        assertBuildsTheSame(release.onOurs("SavedConfiguration", "load", file));
    }

    @ParameterizedTest
    @EnumSource
    void stockLoadsAConfigurationOfOurs(Release release, @TempDir Path folder) {
        String file = folder.resolve("configuration").toString();
        release.onOurs("SavedConfiguration", "save", file).succeed();

        assertBuildsTheSame(release.onStock("SavedConfiguration", "load", file));
    }

    private static void assertBuildsTheSame(Fork loader) {
        String output = loader.succeed();
        assertEquals(
                List.of("from source: 701", "from binaries: 701"),
                output.lines().filter(line -> line.startsWith("from ")).toList());
    }
}
