package dev.sluice.app.it;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Programs that tests need beyond the JDK. A missing one fails its test, and never skips it. */
final class Programs {
    private Programs() {}

    /** The file that {@code -Dsluice.test.NAME} gives, or else the first on the PATH with one of the names. */
    static Path find(String debianPackage, String name, String... otherNames) {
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
                .orElseThrow(() -> new IllegalStateException(
                        "This test needs %s, and found none %s. Install it (on Debian: apt-get install %s), or give -Dsluice.test.%s=FILE."
                                .formatted(name, given == null ? "on the PATH" : "at " + given, debianPackage, name)));
    }
}
