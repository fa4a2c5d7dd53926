package dev.sluice.app.broker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports on the address that only this machine can reach. */
public final class Loopback {
    /** A number, since {@code localhost} may lead a client to IPv6 first. */
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static String address(int port) {
        return HOST + ":" + port;
    }

    public static int freePort() {
        try {
            return bind(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean isFree(int port) {
        try {
            return bind(port) == port;
        } catch (IOException e) {
            return false;
        }
    }

    private static int bind(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
            return socket.getLocalPort();
        }
    }
}
