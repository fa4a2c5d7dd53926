package dev.sluice.topology.metrics;

import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.store.FormatVersion;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of {@link Topics#metricDeltas}: a format version, then cells with their counts. */
public final class DeltaRecords {
    /** With one more cell, a record still fits the least that a topic may be set to take. */
    private static final int FULL_BYTES = 256 * 1024;

    private DeltaRecords() {}

    /** The counts of whole groups, whatever their windows and splits. */
    public static Map<Group, Counts> byGroup(String topic, byte[] value) {
        Map<Group, Counts> groups = new LinkedHashMap<>();
        for (Delta delta : read(topic, value)) {
            if (delta.cell().fault() == null) {
                groups.computeIfAbsent(delta.cell().slot().group(), group -> new Counts())
                        .add(delta.counts());
            }
        }
        return groups;
    }

    static List<byte[]> write(List<Delta> deltas) {
        List<byte[]> values = new ArrayList<>();
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(value);
        try {
            for (int i = 0; i < deltas.size(); i++) {
                deltas.get(i).cell().write(out);
                deltas.get(i).counts().write(out);
                if (value.size() >= FULL_BYTES || i == deltas.size() - 1) {
                    values.add(FormatVersion.stamp(value.toByteArray()));
                    value.reset();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return values;
    }

    static List<Delta> read(String topic, byte[] value) {
        List<Delta> deltas = new ArrayList<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(FormatVersion.unstamp(topic, value)));
        try {
            while (in.available() > 0) {
                deltas.add(new Delta(Cell.read(in), Counts.read(in)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(topic + " holds a damaged record", e);
        }
        return deltas;
    }
}
