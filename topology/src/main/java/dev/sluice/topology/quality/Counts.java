package dev.sluice.topology.quality;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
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

    public static Counts read(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readUnsignedShort()];
        in.readFully(bytes);
        Counts counts = new Counts();
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(bytes, null);
        for (int i = 0; i < ALL.length && !decoder.isEnd(); i++) {
            counts.values[i] = decoder.readLong();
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

    /** A length, then Avro's longs up to the last that is not zero: about a byte for each count. */
    public void write(DataOutput out) throws IOException {
        int used = values.length;
        while (used > 0 && values[used - 1] == 0) {
            used--;
        }
        byte[] bytes = new byte[MAX_LONG_BYTES * used];
        int length = 0;
        for (int i = 0; i < used; i++) {
            length += BinaryData.encodeLong(values[i], bytes, length);
        }
        out.writeShort(length);
        out.write(bytes, 0, length);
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
