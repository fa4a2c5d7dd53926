package dev.sluice.app.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.app.source.ContractSource;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractWatchTest {
    private static final ContractId V1 = new ContractId("note", "v1");

    @TempDir
    Path folder;

    @Test
    void followsAConfigMapWhoseLinkIsSwapped() throws IOException {
        write("..one/note/v1.schema.json", "{\"type\": \"object\"}");
        write("..two/note/v1.schema.json", "{\"type\": \"string\"}");
        Files.createSymbolicLink(folder.resolve("..data"), Path.of("..one"));
        Files.createSymbolicLink(folder.resolve("note"), Path.of("..data/note"));
        try (ContractWatch watch =
                new ContractWatch(ContractSource.folder(folder), Contracts.load(folder), contracts -> {})) {
            settle(watch);
            Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), Path.of("..two"));
            Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
            settle(watch);
            assertThat(first(watch).accepts(TextNode.valueOf("a"))).isTrue();
        }
    }

    @Test
    void neverLoadsAFileThatIsStillBeingWritten() throws IOException {
        write("note/v1.schema.json", "{}");
        write("note/v1.yaml", "audit_sample: 0.5");
        try (ContractWatch watch =
                new ContractWatch(ContractSource.folder(folder), Contracts.load(folder), contracts -> {})) {
            for (int length = 1; length < 9; length++) {
                write("note/v1.yaml", "#".repeat(length));
                watch.look();
            }
            write("note/v1.yaml", "");
            settle(watch);
            assertThat(first(watch).policy().auditSample()).isEqualTo(0.5);
            assertThat(watch.faults()).singleElement().asString().contains("note/v1.yaml:1: the file is empty");
        }
    }

    @Test
    void aNewContractWaitsForItsTopic() throws IOException {
        write("note/v1.schema.json", "{}");
        Deque<String> refusals = new ArrayDeque<>(List.of("no broker"));
        try (ContractWatch watch =
                new ContractWatch(ContractSource.folder(folder), Contracts.load(folder), contracts -> {
                    if (!refusals.isEmpty()) {
                        throw new IllegalStateException(refusals.remove());
                    }
                })) {
            write("note/v2.schema.json", "{}");
            settle(watch);
            assertThat(watch.get().all()).hasSize(1);
            assertThat(watch.faults()).containsExactly("no broker");
            IntStream.range(0, 4).forEach(unused -> settle(watch));
            assertThat(watch.get().all()).hasSize(2);
            assertThat(watch.faults()).isEmpty();
        }
    }

    private static Contract first(ContractWatch watch) {
        return Objects.requireNonNull(watch.get().find(V1));
    }

    private static void settle(ContractWatch watch) {
        IntStream.range(0, 3).forEach(unused -> watch.look());
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
    }
}
