package dev.sluice.app.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataDirectoryTest {
    @Test
    void eachFolderKeepsAMemberIdOfItsOwn(@TempDir Path one, @TempDir Path other) throws IOException {
        assertThat(memberId(one)).isEqualTo(memberId(one)).isNotEqualTo(memberId(other));
    }

    private static String memberId(Path folder) throws IOException {
        try (DataDirectory data = DataDirectory.lock(folder)) {
            return data.memberId();
        }
    }

    @Test
    void opensItsOwnFormatAndRefusesAnother(@TempDir Path folder) throws IOException {
        DataDirectory.lock(folder).close();
        DataDirectory.lock(folder).close();
        assertThat(folder.resolve("format")).hasContent("1");

        Files.writeString(folder.resolve("format"), "2\n");
        assertThatThrownBy(() -> DataDirectory.lock(folder)).hasMessageContaining("another release of Sluice");
        assertThat(folder.resolve("format")).hasContent("2");
    }
}
