package dev.sluice.app.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.export.InexpressibleException;
import dev.sluice.engine.export.SchemaExport;
import dev.sluice.engine.export.Target;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.ChangeKind;
import dev.sluice.engine.verdict.RepairKind;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** The schema that constrains the reply to each kind of task, kept for as long as its contract is in use. */
final class Schemas {
    private final Target target;
    private final Map<Contract, Map<RepairKind, Optional<JsonNode>>> known = new WeakHashMap<>();

    Schemas(Target target) {
        this.target = target;
    }

    /** Empty where the task goes unconstrained. */
    synchronized Optional<JsonNode> of(RepairTask task) {
        return ofContract(task).computeIfAbsent(task.kind(), kind -> export(task));
    }

    /** The endpoint does not take this task's schema. */
    synchronized void withdraw(RepairTask task) {
        ofContract(task).put(task.kind(), Optional.empty());
    }

    private Map<RepairKind, Optional<JsonNode>> ofContract(RepairTask task) {
        return known.computeIfAbsent(task.contract(), contract -> new EnumMap<>(RepairKind.class));
    }

    private Optional<JsonNode> export(RepairTask task) {
        Contract contract = task.contract();
        // OpenAI writes null for each absent field, and this contract would hold every such reply.
        if (target == Target.OPENAI && contract.repairPolicy().forbidden().contains(ChangeKind.NULL_DROPPED)) {
            return Optional.empty();
        }
        try {
            SchemaExport export = task.kind() == RepairKind.FORMAT
                    ? SchemaExport.declinable(contract, target)
                    : SchemaExport.of(contract, target);
            return Optional.of(export.schema());
        } catch (InexpressibleException e) {
            return Optional.empty();
        }
    }
}
