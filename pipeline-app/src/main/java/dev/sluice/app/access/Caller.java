package dev.sluice.app.access;

/**
 * Who sent a request.
 *
 * @param via how that is known: loopback, token, session or proxy
 */
public record Caller(String name, Role role, String via) {}
