package dev.sluice.app.it;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** Programs that tests need beyond the JDK. With {@code -Dsluice.test.all}, as in CI, a missing one fails its test. */
public final class Programs {
    private Programs() {}

    /** The file that {@code -Dsluice.test.NAME} gives, or else the first on the PATH with one of the names. */
    public static Path find(String inPackage, String name, String... otherNames) {
        String given = System.getProperty("sluice.test." + name);
        Stream<Path> candidates = given != null
                ? Stream.of(Path.of(given))
                : Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .flatMap(folder -> Stream.concat(Stream.of(name), Stream.of(otherNames))
                                .map(file -> Path.of(folder, file)));
        return candidates
                .filter(Files::isExecutable)
                .map(Path::toAbsolutePath)
                .findFirst()
                .orElseThrow(() -> missing("%s, from the package %s. Install it, or give -Dsluice.test.%s=FILE"
                        .formatted(name, inPackage, name)));
    }

    /** What ends the test, as failed in CI and as skipped elsewhere. */
    public static RuntimeException missing(String what) {
        String message = "This test needs " + what + ".";
        if (Boolean.getBoolean("sluice.test.all")) {
            return new IllegalStateException(message);
        }
        System.err.println("Skipped. " + message);
        return new TestAbortedException(message);
    }
}
