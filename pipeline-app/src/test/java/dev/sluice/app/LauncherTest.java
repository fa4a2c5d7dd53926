package dev.sluice.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script in a project of its own, where Maven and Java are scripts that tell how they were called. */
class LauncherTest {
    @TempDir
    Path folder;

    private Path project;

    @BeforeEach
    void layOutProject() throws IOException {
        project = folder.resolve("my project");
        script(project.resolve("sluice"), Files.readString(Path.of("../sluice")));
        script(
                project.resolve("pipeline-app/src/main/sh/launch.sh"),
                Files.readString(Path.of("src/main/sh/launch.sh")));
        Files.createDirectories(project.resolve("engine/src/main"));
        Files.writeString(project.resolve("engine/src/main/Old.java"), "");
        Files.writeString(folder.resolve("input"), "an event\n");
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my project/sluice"));
        script(folder.resolve("bin/mvn"), """
                #!/bin/sh
                cat; echo built | tee -a builds; sleep 0.3; touch pipeline-app/target/sluice.jar; sleep 0.1
                """);
        script(folder.resolve("jdk/bin/java"), """
                #!/bin/sh
                echo "pid $$"; printf '<%s>' "$@"; cat
                """);
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }

    private Process start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(folder.resolve("link").toString(), "check", "a b")
                .redirectInput(folder.resolve("input").toFile());
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().put("JAVA_OPTS", "-Xmx1g -Da=*");
        return builder.start();
    }

    private static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void becomesJavaWithItsArgumentsAndInputIntact() throws IOException {
        Process process = start();

        assertThat(output(process))
                .startsWith("pid " + process.pid() + "\n")
                .contains("<-Xmx1g><-Da=*><-jar>")
                .endsWith("<check><a b>an event\n");
    }

    @Test
    void buildsOnceForTwoStartsAndAgainOnlyAfterAChange() throws IOException {
        Process first = start();
        Process second = start();
        assertThat(output(first) + output(second) + output(start())).doesNotContain("built");
        assertThat(project.resolve("builds")).hasContent("built");

        Files.delete(project.resolve("engine/src/main/Old.java"));
        output(start());

        assertThat(project.resolve("builds")).hasContent("built\nbuilt");
    }

    @Test
    void runsNothingAfterAFailedBuild() throws Exception {
        script(folder.resolve("bin/mvn"), "#!/bin/sh\nexit 1\n");
        Process process = start();

        assertThat(output(process)).isEmpty();
        assertThat(process.waitFor()).isEqualTo(2);
    }
}
