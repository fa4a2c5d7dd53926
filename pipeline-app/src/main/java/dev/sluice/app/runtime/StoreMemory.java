package dev.sluice.app.runtime;

import dev.sluice.app.disk.Compaction;
import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** One budget for what all stores hold outside the heap. Left alone, each takes 98 MiB for each partition. */
public final class StoreMemory implements RocksDBConfigSetter {
    private static final long MIB = 1024 * 1024;

    static {
        RocksDB.loadLibrary();
    }

    private static final Cache CACHE = new LRUCache(128 * MIB);
    private static final WriteBufferManager WRITES = new WriteBufferManager(64 * MIB, CACHE);

    @Override
    public void setConfig(String store, Options options, Map<String, Object> configs) {
        BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
        tables.setBlockCache(CACHE).setCacheIndexAndFilterBlocks(true).setPinL0FilterAndIndexBlocksInCache(true);
        options.setTableFormatConfig(tables);
        options.setWriteBufferManager(WRITES);
        options.setWriteBufferSize(4 * MIB);
        Compaction.configure(options);
    }

    /** The budget lasts as long as the process. */
    @Override
    public void close(String store, Options options) {}
}
