package dev.sluice.app.check;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** How results look on standard output. Called from many threads. */
interface Format {
    void write(List<Result> results, OutputStream out) throws IOException;
}
