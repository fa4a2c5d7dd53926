package dev.sluice.app.guarantees;

/** Repeats a step on a thread of its own. A failure ends it, and is kept for the test's thread. */
final class Loop implements AutoCloseable {
    interface Step {
        void run() throws Exception;
    }

    private final Thread thread;
    private volatile boolean stopping;
    private volatile Throwable failure;

    Loop(String name, Step step) {
        thread = new Thread(
                () -> {
                    try {
                        while (!stopping) {
                            step.run();
                        }
                    } catch (Exception | AssertionError e) {
                        failure = e;
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    void check() {
        if (failure != null) {
            throw new AssertionError(thread.getName() + " failed", failure);
        }
    }

    /** Lets the step under way end. */
    @Override
    public void close() {
        stopping = true;
        try {
            thread.join(60_000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
