package dev.sluice.app.input;

import dev.sluice.app.cli.CommandFailure;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.event.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The input files of a command, read in order and in constant memory. */
public final class EventFiles implements Entries {

    private final List<InputFile> files;
    private final @Nullable Envelope envelope;
    private final boolean raw;

    EventFiles(List<String> files, @Nullable Envelope envelope, boolean raw) {
        this.files = InputFile.all(files);
        this.envelope = envelope;
        this.raw = raw;
    }

    /** The contract given for records that name none. */
    public @Nullable ContractId defaultContract() {
        return envelope == null ? null : envelope.contract();
    }

    @Override
    public void read(Consumer<Entry> sink, Runnable beforeWaiting) {
        for (InputFile file : files) {
            try (InputStream in = file.open()) {
                read(file.name(), new ByteCursor(in, beforeWaiting), sink);
            } catch (IOException e) {
                throw file.unreadable(e);
            }
        }
    }

    static void refuseUtf16(String name, ByteCursor in) throws IOException {
        if (in.skip(0xFF, 0xFE) || in.skip(0xFE, 0xFF)) {
            throw CommandFailure.usage(name + " is in UTF-16; save it as UTF-8");
        }
    }

    private void read(String name, ByteCursor in, Consumer<Entry> sink) throws IOException {
        refuseUtf16(name, in);
        if (raw && envelope != null) {
            in.skipByteOrderMark();
            sink.accept(new Entry(name, 1, envelope.aroundOutput(in.takeUpTo(Limits.MAX_EVENT_BYTES), name), null));
            return;
        }
        RecordSplitter records = new RecordSplitter(in);
        for (byte[] record = records.next(); record != null; record = records.next()) {
            sink.accept(new Entry(name, records.line(), record, envelope));
        }
    }
}
