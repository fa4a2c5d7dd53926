package dev.sluice.app.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One process's memory over a run, in megabytes. */
final class MemoryLog {
    /** Of the heap, less than 20 bytes for each record of a soak. Resident memory also has caches that fill. */
    private static final long HEAP_SLACK = 48;

    private static final long RESIDENT_SLACK = 128;

    private record Sample(long heap, long resident) {}

    private final String pid;
    private final List<Sample> samples = new ArrayList<>();

    MemoryLog(ProcessHandle process) {
        pid = Long.toString(process.pid());
    }

    /** The histogram forces a full collection, and ends with the bytes that survive it. */
    void sample(int inputs) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Sample sample = new Sample(
                lastNumber(jcmd, pid, "GC.class_histogram") >> 20, lastNumber("ps", "-o", "rss=", "-p", pid) >> 10);
        samples.add(sample);
        System.out.printf(
                "%8d inputs: heap after GC %d MB, resident %d MB%n", inputs, sample.heap(), sample.resident());
    }

    /** Compares the end with the early heap, and with the resident memory of half-way. */
    List<String> growth() {
        Sample last = samples.get(samples.size() - 1);
        long heap = last.heap() - samples.get(1).heap();
        long resident = last.resident() - samples.get(samples.size() / 2 - 1).resident();
        return heap <= HEAP_SLACK && resident <= RESIDENT_SLACK
                ? List.of()
                : List.of("the heap grew by %d MB, and resident memory by %d MB".formatted(heap, resident));
    }

    private static long lastNumber(String... command) throws IOException {
        String[] words = new String(
                        new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8)
                .strip()
                .split("\\s+", -1);
        return Long.parseLong(words[words.length - 1]);
    }
}
