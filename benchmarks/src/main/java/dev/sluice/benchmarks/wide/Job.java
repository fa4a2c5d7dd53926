package dev.sluice.benchmarks.wide;

import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One kind of work, as a step for each input. A step says whether it ended as it should.
 *
 * @param plain empty where Jackson and networknt cannot do the work
 */
record Job(String name, List<BooleanSupplier> sluice, List<BooleanSupplier> plain) {
    List<BooleanSupplier> steps(WideRun.Side side) {
        return side == WideRun.Side.SLUICE ? sluice : plain;
    }
}
