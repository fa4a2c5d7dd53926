package dev.sluice.app.input;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A stream with look-ahead. It waits for no byte that it was not asked for, so a slow pipe is followed closely. */
final class ByteCursor {
    static final int END = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    private final InputStream in;
    private final Runnable beforeWaiting;
    private byte[] buffer = new byte[1 << 17];
    private int position;
    private int limit;
    private boolean ended;

    ByteCursor(InputStream in, Runnable beforeWaiting) {
        this.in = in;
        this.beforeWaiting = beforeWaiting;
    }

    int peek(int ahead) throws IOException {
        while (position + ahead >= limit) {
            if (!fill()) {
                return END;
            }
        }
        return buffer[position + ahead] & 0xFF;
    }

    /** Passes a byte that has been peeked at. */
    void advance() {
        position++;
    }

    /** Passes these bytes if they come next. */
    boolean skip(int... bytes) throws IOException {
        for (int i = 0; i < bytes.length; i++) {
            if (peek(i) != bytes[i]) {
                return false;
            }
        }
        position += bytes.length;
        return true;
    }

    boolean skipByteOrderMark() throws IOException {
        return skip(0xEF, 0xBB, 0xBF);
    }

    byte[] takeUpTo(int count) throws IOException {
        peek(count - 1);
        int start = position;
        position = Math.min(limit, start + count);
        return Arrays.copyOfRange(buffer, start, position);
    }

    /** The number of bytes before the next CR or LF or the end, or some number over {@code most}. */
    int restOfLine(int most) throws IOException {
        int length = 0;
        do {
            length = lineEndFrom(position + length) - position;
        } while (position + length == limit && length <= most && fill());
        return length;
    }

    /** Eight bytes at a step, since every byte of input passes here on the one reading thread. */
    private int lineEndFrom(int start) {
        int i = start;
        for (; i + Long.BYTES <= limit; i += Long.BYTES) {
            long word = (long) WORDS.get(buffer, i);
            long zeroBytes = zeroBytes(word ^ (EACH_BYTE * '\n')) | zeroBytes(word ^ (EACH_BYTE * '\r'));
            if (zeroBytes != 0) {
                return i + Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE;
            }
        }
        while (i < limit && buffer[i] != '\n' && buffer[i] != '\r') {
            i++;
        }
        return i;
    }

    private static long zeroBytes(long word) {
        return (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
    }

    private boolean fill() throws IOException {
        if (ended) {
            return false;
        }
        if (limit == buffer.length) {
            int kept = limit - position;
            byte[] next = kept > buffer.length / 2 ? new byte[buffer.length * 2] : buffer;
            System.arraycopy(buffer, position, next, 0, kept);
            buffer = next;
            position = 0;
            limit = kept;
        }
        if (in.available() == 0) {
            beforeWaiting.run();
        }
        int count = in.read(buffer, limit, buffer.length - limit);
        ended = count < 0;
        limit += Math.max(count, 0);
        return !ended;
    }
}
