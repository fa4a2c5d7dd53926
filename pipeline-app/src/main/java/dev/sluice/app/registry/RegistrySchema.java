package dev.sluice.app.registry;

import java.util.List;

/** A schema as a registry holds it. The type is {@link #AVRO}, {@link #JSON} or one that Sluice does not read. */
public record RegistrySchema(String type, String text, List<Reference> references) {
    public static final String AVRO = "AVRO";
    public static final String JSON = "JSON";

    /** The name is the one by which the schema's text refers to the other: a {@code $ref}, or an Avro type's name. */
    public record Reference(String name, String subject, int version) {}

    public static RegistrySchema avro(String text) {
        return new RegistrySchema(AVRO, text, List.of());
    }

    public static RegistrySchema json(String text, List<Reference> references) {
        return new RegistrySchema(JSON, text, references);
    }
}
