package dev.sluice.app.disk;

import org.rocksdb.CompactionStyle;
import org.rocksdb.Options;

/** How every store of Sluice lies on disk. */
public final class Compaction {
    private static final long MIB = 1024 * 1024;

    private Compaction() {}

    /** Long values have keys that rise with time. In levels of small files, those are moved on without being written again. */
    public static void configure(Options options) {
        options.setCompactionStyle(CompactionStyle.LEVEL)
                .setTargetFileSizeBase(8 * MIB)
                .setMaxBytesForLevelBase(32 * MIB)
                // Most look-ups are for a new key, which a filter answers with no read.
                .setOptimizeFiltersForHits(false)
                .setMemtablePrefixBloomSizeRatio(0.02)
                .setMemtableWholeKeyFiltering(true);
    }
}
