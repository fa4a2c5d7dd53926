package dev.sluice.engine.avro;

import java.io.OutputStream;
import java.util.Arrays;

/** Bytes for one thread, whose end can be taken back. */
final class Buffer extends OutputStream {
    private byte[] bytes = new byte[1024];
    private int size;

    @Override
    public void write(int value) {
        makeRoom(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        makeRoom(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    private void makeRoom(int length) {
        if (length > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + length));
        }
    }

    int size() {
        return size;
    }

    void truncate(int length) {
        size = length;
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }
}
