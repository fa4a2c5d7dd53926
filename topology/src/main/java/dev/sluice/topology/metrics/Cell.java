package dev.sluice.topology.metrics;

import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.topology.quality.Counts;
import dev.sluice.topology.quality.Fault;
import dev.sluice.topology.quality.Figures;
import dev.sluice.topology.quality.Split;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * The finest thing that a task counts. A response falls into one cell, whatever the number of splits, and into one more
 * for each of its faults.
 *
 * @param labels the name of the fault; or else a value for each split, or none for what only the group counts
 */
public record Cell(Slot slot, @Nullable Fault fault, List<String> labels) {
    public static List<String> splitsOf(Accepted response) {
        return Split.valuesOf(
                response.dimensions().project(),
                response.dimensions().taskType(),
                response.event().getInputTokens(),
                response.event().getOutputTokens());
    }

    static Cell read(DataInput in) throws IOException {
        Slot slot = new Slot(
                in.readLong(), in.readLong(), new Group(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF()));
        String fault = in.readUTF();
        String[] labels = new String[in.readByte()];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = in.readUTF();
        }
        return new Cell(slot, fault.isEmpty() ? null : Fault.valueOf(fault), List.of(labels));
    }

    /** In Java's own UTF, which keeps a lone surrogate. */
    void write(DataOutput out) throws IOException {
        out.writeLong(slot.start());
        out.writeLong(slot.end());
        out.writeUTF(slot.group().model());
        out.writeUTF(slot.group().promptVersion());
        out.writeUTF(slot.group().schemaName());
        out.writeUTF(slot.group().schemaVersion());
        out.writeUTF(fault == null ? "" : fault.name());
        out.writeByte(labels.size());
        for (String label : labels) {
            out.writeUTF(label);
        }
    }

    public static Cell ofStored(ByteBuffer stored) {
        try {
            return read(new DataInputStream(new ByteArrayInputStream(Utils.toArray(stored))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ByteBuffer stored() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }

    void addTo(Figures figures, Counts counts) {
        if (fault != null) {
            figures.of(fault).add(labels.get(0), counts);
            return;
        }
        figures.counts().add(counts);
        Iterator<Split> splits = EnumSet.allOf(Split.class).iterator();
        labels.forEach(label -> figures.by(splits.next()).add(label, counts));
    }
}
