package dev.sluice.app.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.app.avro.Subjects.Output;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.registry.RegistryException.Kind;
import dev.sluice.app.registry.RegistrySchema;
import dev.sluice.app.registry.SchemaRegistry;
import dev.sluice.app.registry.SubjectVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The registry's id for each output's schema. It is asked once a run, and its last answer for each subject is kept on
 * disk for a start during an outage. For one thread at a time.
 */
final class SchemaIds implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaIds.class);

    private final SchemaRegistry registry;
    private final boolean mayRegister;
    private final Path file;

    /** By subject: the schema's fingerprint, a space and the id. */
    private final Properties known = new Properties();

    private final Set<String> confirmed = new HashSet<>();
    private boolean unsaved;

    /** Set until the round ends, so that an outage or a rate limit is met once and not once for each subject. */
    private @Nullable RegistryException outage;

    /** The file must be this registry's alone. */
    SchemaIds(SchemaRegistry registry, boolean mayRegister, Path file) {
        this.registry = registry;
        this.mayRegister = mayRegister;
        this.file = file;
        try (InputStream in = Files.newInputStream(file)) {
            known.load(in);
        } catch (IOException | IllegalArgumentException e) {
            // The registry has it all.
            known.clear();
        }
    }

    /** Throws {@link RegistryException} if there is no id to write under, for now or for good. */
    int of(Output output) {
        RegistrySchema schema = output.registrySchema();
        String fingerprint = fingerprint(schema.text()) + " ";
        String entry = known.getProperty(output.subject(), "");
        boolean same = entry.startsWith(fingerprint);
        if (outage == null && !(same && confirmed.contains(output.subject()))) {
            try {
                int id = ask(output.subject(), schema);
                unsaved |= !(fingerprint + id).equals(known.setProperty(output.subject(), fingerprint + id));
                confirmed.add(output.subject());
                return id;
            } catch (RegistryException e) {
                if (e.kind() != Kind.OUTAGE) {
                    throw new RegistryException(e.kind(), output.subject() + ": " + e.getMessage() + remedy(e.kind()));
                }
                outage = e;
            }
        }
        if (!same) {
            throw Objects.requireNonNull(outage);
        }
        return Integer.parseInt(entry.substring(fingerprint.length()));
    }

    /** Looks first: a read needs no right to write, and is rationed less. */
    private int ask(String subject, RegistrySchema schema) {
        return registry.lookUp(subject, schema).map(SubjectVersion::id).orElseGet(() -> {
            if (!mayRegister) {
                throw new RegistryException(Kind.FORBIDDEN, "its schema is not registered, and Sluice is set not to");
            }
            return registry.register(subject, schema);
        });
    }

    private static String remedy(Kind kind) {
        return switch (kind) {
            case FORBIDDEN -> ". Register it ahead with `sluice contract push`";
            case INCOMPATIBLE ->
                ". Make the change in a new version of the contract, or relax the subject's compatibility";
            case OUTAGE, INVALID -> "";
        };
    }

    /** Saves what was learnt, and lets the registry be asked again. */
    void endRound() {
        outage = null;
        if (unsaved) {
            Path draft = file.resolveSibling(file.getFileName() + ".new");
            try {
                StringWriter text = new StringWriter();
                known.store(text, null);
                Files.writeString(draft, text.toString(), UTF_8, CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                LOG.warn("Cannot write {}, so the next start will need the schema registry", file);
            }
            unsaved = false;
        }
    }

    @Override
    public void close() {
        registry.close();
    }

    static String fingerprint(String text) {
        return HexFormat.of().toHexDigits(SchemaNormalization.fingerprint64(text.getBytes(UTF_8)));
    }
}
