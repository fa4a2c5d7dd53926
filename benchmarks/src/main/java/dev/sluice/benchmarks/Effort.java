package dev.sluice.benchmarks;

/**
 * How long each side of a comparison is warmed and measured.
 *
 * @param forks the processes that a warm loop is measured in
 * @param seconds the length of a timed loop or of steady traffic, and of the warm-up before it
 * @param rounds the backlogs or whole processes of which the median is taken
 */
record Effort(int forks, int seconds, int checkEvents, int backlog, int warmUpRounds, int rounds) {
    static final Effort FULL = new Effort(3, 15, 400_000, 200_000, 3, 3);
    static final Effort QUICK = new Effort(1, 5, 100_000, 50_000, 2, 1);
}
