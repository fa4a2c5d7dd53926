package dev.sluice.topology.repair;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Message;
import dev.sluice.engine.model.RepairTask;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.topology.store.StoredFormat;
import dev.sluice.topology.stored.Envelope;
import dev.sluice.topology.stored.RepairRequest;
import dev.sluice.topology.stored.RepairResult;
import dev.sluice.topology.stored.Turn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of the repair requests topic: all that the topology and the worker know of each other.
 *
 * @param deadline in epoch milliseconds; a later answer is ignored
 */
public record RepairOrder(long deadline, RepairKind kind, ContractId contract, List<Message> messages) {
    /** A result is stored inside its attempt, whose other fields must fit the changelog too. */
    private static final int ROOM_FOR_ATTEMPT = 64 * 1024;

    public static RepairOrder read(String topic, byte[] value) {
        RepairRequest request = StoredFormat.REPAIR_REQUEST.deserialize(topic, value);
        return new RepairOrder(
                request.getDeadline(),
                RepairKind.valueOf(request.getKind()),
                new ContractId(request.getContractName(), request.getContractVersion()),
                request.getTurns().stream()
                        .map(turn -> new Message(Message.Role.valueOf(turn.getRole()), turn.getText()))
                        .toList());
    }

    byte[] write() {
        List<Turn> turns = messages.stream()
                .map(message -> new Turn(message.role().name(), message.text()))
                .toList();
        return StoredFormat.REPAIR_REQUEST.serialize(
                new RepairRequest(deadline, kind.name(), contract.name(), contract.version(), turns));
    }

    /** Null if the contract is not among these. */
    public @Nullable RepairTask task(Contracts contracts) {
        Contract found = contracts.find(contract);
        return found == null ? null : new RepairTask(kind, messages, found);
    }

    /** The value to send to the arbiter's topic, under the key of this order. It always fits. */
    public byte[] answer(Completion completion, int maxRecordBytes) {
        RepairResult result = RepairResults.of(deadline, completion);
        byte[] whole = StoredFormat.ENVELOPE.serialize(new Envelope(result));
        if (whole.length <= maxRecordBytes - ROOM_FOR_ATTEMPT) {
            return whole;
        }
        result.setEnding(
                RepairResults.of(deadline, RepairResults.tooLarge(completion)).getEnding());
        return StoredFormat.ENVELOPE.serialize(new Envelope(result));
    }
}
