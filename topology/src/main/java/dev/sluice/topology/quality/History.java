package dev.sluice.topology.quality;

import dev.sluice.topology.stored.Span;
import dev.sluice.topology.stored.Track;
import java.util.ArrayList;
import java.util.List;

/** The counts of one prompt version: its last windows one by one, and the older ones as a sum. */
record History(Track track) {
    private static final int WINDOWS = 32;

    /** Beyond this the oldest traffic fades, so that the baseline follows slow improvement. */
    private static final long MOST_SETTLED = 200_000;

    /** The windows from one start on, and all that came before. */
    record Split(long start, Sample before, Sample since) {}

    static Track begin(String promptVersion, long window) {
        return new Track(promptVersion, window, 0L, span(Long.MIN_VALUE, Sample.EMPTY), new ArrayList<>(), false, null);
    }

    /** Takes a window's totals so far. */
    void record(long start, Sample sample, long now) {
        if (start <= track.getSettled().getStart()) {
            return;
        }
        List<Span> windows = track.getWindows();
        int at = 0;
        while (at < windows.size() && windows.get(at).getStart() < start) {
            at++;
        }
        boolean known = at < windows.size() && windows.get(at).getStart() == start;
        // A reviewer's decision also updates a window, and is no traffic.
        if (!known || windows.remove(at).getTotal() < sample.total()) {
            track.setLastTraffic(now);
        }
        windows.add(at, span(start, sample));
        if (windows.size() > WINDOWS) {
            Span oldest = windows.remove(0);
            Sample settled = sample(track.getSettled()).plus(sample(oldest));
            track.setSettled(span(oldest.getStart(), settled.total() > MOST_SETTLED ? settled.halved() : settled));
        }
    }

    /** Before the last 1, 2, 4... windows, and before all that are kept: a change may be sharp or slow. */
    List<Split> splits() {
        List<Span> windows = track.getWindows();
        List<Split> splits = new ArrayList<>();
        for (int last = 1; last <= windows.size(); last++) {
            if (Integer.bitCount(last) == 1 || last == windows.size()) {
                long start = windows.get(windows.size() - last).getStart();
                splits.add(new Split(
                        start,
                        sample(track.getSettled()).plus(between(Long.MIN_VALUE, start)),
                        between(start, Long.MAX_VALUE)));
            }
        }
        return splits;
    }

    Sample between(long from, long until) {
        Sample sum = Sample.EMPTY;
        for (Span window : track.getWindows()) {
            if (window.getStart() >= from && window.getStart() < until) {
                sum = sum.plus(sample(window));
            }
        }
        return sum;
    }

    Sample all() {
        return sample(track.getSettled()).plus(between(Long.MIN_VALUE, Long.MAX_VALUE));
    }

    /** Forgets a regression that is over, so that it neither counts again nor lowers the baseline. */
    void restart(long from, Sample baseline) {
        track.getWindows().removeIf(window -> window.getStart() < from);
        track.setSettled(span(from - 1, baseline));
    }

    long lastWindow() {
        List<Span> windows = track.getWindows();
        return (windows.isEmpty() ? track.getSettled() : windows.get(windows.size() - 1)).getStart();
    }

    static Sample sample(Span span) {
        return new Sample(span.getTotal(), span.getUnparsed(), span.getInvalid(), span.getReviewed());
    }

    static Span span(long start, Sample sample) {
        return new Span(start, sample.total(), sample.unparsed(), sample.invalid(), sample.reviewed());
    }
}
