package dev.sluice.app.registry;

import java.util.UUID;

/** How a record names the schema that it was written with. */
public sealed interface SchemaId {
    record Numeric(int id) implements SchemaId {
        @Override
        public String toString() {
            return "id " + id;
        }
    }

    record Guid(UUID guid) implements SchemaId {
        @Override
        public String toString() {
            return "GUID " + guid;
        }
    }
}
