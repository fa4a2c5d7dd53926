package dev.sluice.app.disk;

import dev.sluice.app.http.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiPredicate;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Sorted keys on disk. RocksDB crashes the process if it is used once closed, which the lock rules out. */
public final class Disk implements AutoCloseable {
    private static final long WRITE_BUFFER_BYTES = 16L * 1024 * 1024;

    private interface Use<T> {
        T run() throws RocksDBException;
    }

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final BloomFilter filter;
    private final Options options;
    private final RocksDB db;
    private boolean closed;

    public Disk(Path folder, CompressionType compression) throws IOException {
        Files.createDirectories(folder);
        RocksDB.loadLibrary();
        filter = new BloomFilter();
        options = new Options()
                .setCreateIfMissing(true)
                .setCompressionType(compression)
                .setWriteBufferSize(WRITE_BUFFER_BYTES)
                .setTableFormatConfig(new BlockBasedTableConfig().setFilterPolicy(filter))
                .setInfoLogLevel(InfoLogLevel.ERROR_LEVEL)
                .setKeepLogFileNum(1);
        Compaction.configure(options);
        try {
            db = RocksDB.open(options, folder.toString());
        } catch (RocksDBException e) {
            options.close();
            filter.close();
            throw new IOException(e);
        }
    }

    public static void erase(Path folder) throws IOException {
        Utils.delete(folder.toFile());
    }

    public Optional<byte[]> get(byte[] key) {
        return use(() -> Optional.ofNullable(db.get(key)));
    }

    /** Visits the keys with the prefix from one on, as they were at one moment, until the visitor says no. */
    public void scan(byte[] prefix, byte[] from, BiPredicate<byte[], byte[]> visitor) {
        use(() -> {
            try (RocksIterator keys = db.newIterator()) {
                for (keys.seek(from); keys.isValid(); keys.next()) {
                    byte[] key = keys.key();
                    if (!Arrays.equals(key, 0, Math.min(key.length, prefix.length), prefix, 0, prefix.length)
                            || !visitor.test(key, keys.value())) {
                        break;
                    }
                }
                keys.status();
                return true;
            }
        });
    }

    /** Makes all of the changes or none. An empty value deletes its key. A crash may undo the latest writes, whole. */
    public void write(Map<Bytes, Optional<byte[]>> changes) {
        use(() -> {
            try (WriteBatch batch = new WriteBatch();
                    WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
                for (var change : changes.entrySet()) {
                    byte[] key = change.getKey().get();
                    if (change.getValue().isPresent()) {
                        batch.put(key, change.getValue().get());
                    } else {
                        batch.delete(key);
                    }
                }
                db.write(unlogged, batch);
                return true;
            }
        });
    }

    @Override
    public void close() {
        lock.writeLock().lock();
        try {
            closed = true;
            db.close();
            options.close();
            filter.close();
        } finally {
            lock.writeLock().unlock();
        }
    }

    private <T> T use(Use<T> use) {
        lock.readLock().lock();
        try {
            if (closed) {
                throw Refusal.unavailable("The index is being opened again. Try again in a moment.");
            }
            return use.run();
        } catch (RocksDBException e) {
            throw new UncheckedIOException(new IOException(e));
        } finally {
            lock.readLock().unlock();
        }
    }
}
