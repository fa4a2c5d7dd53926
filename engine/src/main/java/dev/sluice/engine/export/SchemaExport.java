package dev.sluice.engine.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.engine.contract.Contract;
import java.util.List;

/**
 * A contract's schema, cut down to what a provider's constrained output accepts. It stands alone, with every object
 * closed. Where the provider has no optional fields they are nullable, and the engine reads that null as absence.
 *
 * @param dropped what the provider will not enforce and Sluice still does; each is also told in a description
 */
public record SchemaExport(ObjectNode schema, List<Dropped> dropped) {
    /**
     * A constraint that is not in the exported schema.
     *
     * @param location the file and the JSON pointer of the subschema that has it
     * @param value as JSON
     */
    public record Dropped(String location, String keyword, String value) {}

    /** Throws {@link InexpressibleException} where no schema that the provider takes would let the answers through. */
    public static SchemaExport of(Contract contract, Target target) {
        return new Exporter(target, false).export(contract.root());
    }

    /**
     * The same, but every top-level field may be null. A model that cannot fill one truthfully can then say so, where
     * the plain export would force it to make a value up.
     */
    public static SchemaExport declinable(Contract contract, Target target) {
        return new Exporter(target, true).export(contract.root());
    }
}
