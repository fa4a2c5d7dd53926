package dev.sluice.engine.notation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways to read one text, each worked out only when it is asked for. For one thread. */
public final class Readings implements Iterable<JsonNode> {
    private final Iterator<Supplier<List<JsonNode>>> readers;
    private final List<JsonNode> found = new ArrayList<>();

    Readings(List<Supplier<List<JsonNode>>> readers) {
        this.readers = readers.iterator();
    }

    public static Readings of(List<JsonNode> readings) {
        return new Readings(List.of(() -> readings));
    }

    public static Readings none() {
        return new Readings(List.of());
    }

    public boolean isEmpty() {
        return !has(0);
    }

    public Stream<JsonNode> stream() {
        return IntStream.iterate(0, this::has, index -> index + 1).mapToObj(found::get);
    }

    @Override
    public Iterator<JsonNode> iterator() {
        return stream().iterator();
    }

    private boolean has(int index) {
        while (found.size() <= index && readers.hasNext()) {
            found.addAll(readers.next().get());
        }
        return index < found.size();
    }
}
