package dev.sluice.app.input;

import dev.sluice.engine.event.Limits;
import org.jspecify.annotations.Nullable;

/** One record of an input file, which may or may not be an event. */
public final class Entry {
    private final String file;
    private final long line;
    private final byte[] bytes;
    private final @Nullable Envelope envelope;

    Entry(String file, long line, byte[] bytes, @Nullable Envelope envelope) {
        this.file = file;
        this.line = line;
        this.bytes = bytes;
        this.envelope = envelope;
    }

    /** An event that a whole file gave rise to. */
    public static Entry of(String file, byte[] event) {
        return new Entry(file, 1, event, null);
    }

    public String file() {
        return file;
    }

    /** The line on which the record starts, from 1. */
    public long line() {
        return line;
    }

    /** As in {@code events.jsonl:12}. */
    public String place() {
        return file + ":" + line;
    }

    public int size() {
        return bytes.length;
    }

    /** Whether the record is over the size limit. If so, only its start was kept, which is itself over the limit. */
    public boolean tooLarge() {
        return bytes.length > Limits.MAX_EVENT_BYTES;
    }

    /** The record as it would stand on the raw topic. Worked out on each call, so that any thread can do the work. */
    public byte[] event() {
        return envelope == null || tooLarge() ? bytes : envelope.aroundRecord(bytes, place());
    }
}
