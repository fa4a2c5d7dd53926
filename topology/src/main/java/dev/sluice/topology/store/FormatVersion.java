package dev.sluice.topology.store;

import java.util.Arrays;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** The version that all of Sluice's stored records carry. One of another version is refused, since skipping would lose it. */
public final class FormatVersion {
    public static final byte CURRENT = 1;
    private static final String HEADER = "sluice.format";

    private FormatVersion() {}

    /** The value behind a byte that holds the version. */
    public static byte[] stamp(byte[] value) {
        byte[] stamped = new byte[1 + value.length];
        stamped[0] = CURRENT;
        System.arraycopy(value, 0, stamped, 1, value.length);
        return stamped;
    }

    /** The reverse. {@code place} names the topic or store. */
    public static byte[] unstamp(String place, byte[] stamped) {
        check(place, stamped);
        return Arrays.copyOfRange(stamped, 1, stamped.length);
    }

    /** For a record whose value is to stay plain text. */
    public static Headers headers() {
        return new RecordHeaders().add(HEADER, new byte[] {CURRENT});
    }

    public static void check(String place, Headers headers) {
        for (Header header : headers.headers(HEADER)) {
            check(place, header.value());
        }
    }

    static void check(String place, byte[] stamped) {
        if (stamped.length == 0 || stamped[0] != CURRENT) {
            throw new SerializationException(
                    "%s holds a record in format %s, and this release of Sluice reads format %d. Run the release that wrote it."
                            .formatted(place, stamped.length == 0 ? "none" : stamped[0] & 0xFF, CURRENT));
        }
    }
}
