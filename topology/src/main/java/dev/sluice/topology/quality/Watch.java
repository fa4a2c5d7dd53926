package dev.sluice.topology.quality;

import dev.sluice.topology.stored.Lineage;
import dev.sluice.topology.stored.OpenAlert;
import dev.sluice.topology.stored.Track;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides when the prompt versions of one model and contract regress and recover. It changes the lineage in place. */
public record Watch(Lineage lineage) {
    /** A version with no traffic for this long has been withdrawn, which ends its regression. */
    public static final Duration SILENCE = Duration.ofMinutes(30);

    private static final int VERSIONS = 8;
    private static final double RECOVERY_ALPHA = 0.001;

    /** Versions that appear in the same window are ordered by name, with v9 before v10. */
    private static final Comparator<Track> AGE = Comparator.comparingLong(Track::getFirstWindow)
            .thenComparingInt(track -> track.getPromptVersion().length())
            .thenComparing(Track::getPromptVersion);

    /**
     * A regression or a recovery.
     *
     * @param current empty where the traffic has stopped
     */
    public record Finding(String promptVersion, OpenAlert alert, boolean recovered, Sample current) {
        public Rate rate() {
            return Rate.valueOf(alert.getRate());
        }

        public Sample baseline() {
            return History.sample(alert.getBaseline());
        }
    }

    public Watch {
        // Nothing can be removed from the lists that Avro reads.
        lineage.setTracks(new ArrayList<>(lineage.getTracks()));
        lineage.getTracks().forEach(track -> track.setWindows(new ArrayList<>(track.getWindows())));
    }

    public void record(String promptVersion, long window, Sample sample, long now) {
        List<Track> tracks = lineage.getTracks();
        Track track = tracks.stream()
                .filter(known -> known.getPromptVersion().equals(promptVersion))
                .findFirst()
                .orElse(null);
        if (track == null) {
            if (tracks.size() >= VERSIONS && !forgetIdlest()) {
                return;
            }
            track = History.begin(promptVersion, window);
            tracks.add(track);
        }
        track.setFirstWindow(Math.min(track.getFirstWindow(), window));
        tracks.sort(AGE);
        new History(track).record(window, sample, now);
    }

    /**
     * A regression must show at two looks in a row. Held and delivered answers are counted by different tasks, so for a
     * moment a window can hold the first without the second.
     */
    public List<Finding> look(long now) {
        List<Finding> findings = new ArrayList<>();
        Track previous = null;
        for (Track track : lineage.getTracks()) {
            OpenAlert open = track.getAlert();
            Finding finding = open != null ? recovery(track, open, now) : regression(track, previous, now);
            boolean confirmed = finding != null && (finding.recovered() || track.getSuspected());
            if (finding != null && confirmed) {
                findings.add(finding);
                track.setAlert(finding.recovered() ? null : finding.alert());
            }
            track.setSuspected(finding != null && !confirmed);
            previous = track;
        }
        return findings;
    }

    public long lastTraffic() {
        return lineage.getTracks().stream()
                .mapToLong(Track::getLastTraffic)
                .max()
                .orElse(0);
    }

    public boolean isSuspicious() {
        return lineage.getTracks().stream().anyMatch(Track::getSuspected);
    }

    public boolean isAlerting() {
        return lineage.getTracks().stream().map(Track::getAlert).anyMatch(Objects::nonNull);
    }

    private static @Nullable Finding regression(Track track, @Nullable Track previous, long now) {
        if (isSilent(track, now)) {
            return null;
        }
        List<History.Split> splits = new History(track).splits();
        Finding finding = null;
        for (int i = 0; previous != null && finding == null && i < splits.size(); i++) {
            finding = compare(track, previous, new History(previous).all(), splits.get(i), now);
        }
        for (int i = 0; finding == null && i < splits.size(); i++) {
            finding = compare(track, track, splits.get(i).before(), splits.get(i), now);
        }
        return finding;
    }

    private static @Nullable Finding compare(Track track, Track basis, Sample baseline, History.Split split, long now) {
        List<Rate> rates = Standard.ALERT.regressions(baseline, split.since());
        if (rates.isEmpty()) {
            return null;
        }
        OpenAlert alert = new OpenAlert(
                now,
                rates.get(0).name(),
                basis.getPromptVersion(),
                History.span(0, baseline),
                History.span(split.start(), split.since()));
        return new Finding(track.getPromptVersion(), alert, false, split.since());
    }

    /** Back within the margin, and surely nearer to the baseline than to the regression, so that it cannot flap. */
    private static @Nullable Finding recovery(Track track, OpenAlert alert, long now) {
        History history = new History(track);
        Sample baseline = History.sample(alert.getBaseline());
        if (isSilent(track, now)) {
            history.restart(history.lastWindow() + 1, baseline);
            return new Finding(track.getPromptVersion(), alert, true, Sample.EMPTY);
        }
        Rate rate = Rate.valueOf(alert.getRate());
        double halfway = (rate.faultShare(baseline) + rate.faultShare(History.sample(alert.getRegressed()))) / 2;
        for (History.Split split : history.splits()) {
            Sample since = split.since();
            if (split.start() > alert.getRegressed().getStart()
                    && Shift.of(rate, baseline, since).growth() <= Standard.ALERT.margin()
                    && rate.faultInterval(since, RECOVERY_ALPHA).high() < halfway
                    && Standard.ALERT.regressions(baseline, since).isEmpty()) {
                history.restart(split.start(), baseline);
                return new Finding(track.getPromptVersion(), alert, true, since);
            }
        }
        return null;
    }

    private static boolean isSilent(Track track, long now) {
        return now - track.getLastTraffic() >= SILENCE.toMillis();
    }

    private boolean forgetIdlest() {
        return lineage.getTracks().stream()
                .filter(track -> track.getAlert() == null)
                .min(Comparator.comparingLong(Track::getLastTraffic))
                .map(lineage.getTracks()::remove)
                .orElse(false);
    }
}
