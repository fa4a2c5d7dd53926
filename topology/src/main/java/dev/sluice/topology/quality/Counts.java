package dev.sluice.topology.quality;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificRecordBase;

/** A value for each {@link Count}. */
@SuppressWarnings("EnumOrdinal") // An array, since every record is counted.
public final class Counts {
    private static final Count[] ALL = Count.values();
    private static final int MAX_LONG_BYTES = 10;

    private final long[] values = new long[ALL.length];

    /** Takes the counts that the record has a field for. */
    static Counts of(SpecificRecordBase record) {
        Counts counts = new Counts();
        for (Count count : ALL) {
            if (record.hasField(count.code())) {
                counts.add(count, (Long) record.get(count.code()));
            }
        }
        return counts;
    }

    public static Counts fromBytes(byte[] bytes) {
        Counts counts = new Counts();
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(bytes, null);
        try {
            for (int i = 0; i < ALL.length && !decoder.isEnd(); i++) {
                counts.values[i] = decoder.readLong();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return counts;
    }

    public long get(Count count) {
        return values[count.ordinal()];
    }

    public Counts add(Count count, long more) {
        values[count.ordinal()] += more;
        return this;
    }

    public Counts add(Counts more) {
        for (int i = 0; i < values.length; i++) {
            values[i] += more.values[i];
        }
        return this;
    }

    /** Avro's longs, one after another: about a byte for each count. */
    public byte[] toBytes() {
        byte[] bytes = new byte[MAX_LONG_BYTES * values.length];
        int length = 0;
        for (long value : values) {
            length += BinaryData.encodeLong(value, bytes, length);
        }
        return Arrays.copyOf(bytes, length);
    }

    /** Sets the counts and rates that the record has a field for. */
    void fill(SpecificRecordBase record) {
        for (Count count : ALL) {
            if (record.hasField(count.code())) {
                record.put(count.code(), get(count));
            }
        }
        for (Ratio ratio : Ratio.values()) {
            if (record.hasField(ratio.code())) {
                record.put(ratio.code(), ratio.of(this));
            }
        }
    }
}
