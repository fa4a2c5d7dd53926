package dev.sluice.app.registry;

/** One version of a subject, with the id that records carry. */
public record SubjectVersion(String subject, int version, int id, RegistrySchema schema) {}
