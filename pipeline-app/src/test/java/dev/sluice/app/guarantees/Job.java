package dev.sluice.app.guarantees;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One made-up request: the facts that the model meant, and how it wrote them. No code of the engine's knows these. */
record Job(int number, Kind kind, String version, int amount) {
    static final int MAX_AMOUNT = 500;
    static final String ALLOWED = "create_draft";
    static final String GUARDED = "delete_user";

    enum Kind {
        CLEAN,
        FENCED,
        SLOPPY,
        /** Clean, but sent with a schema's id where there is a registry. */
        FRAMED,
        /** Only a model can mend it. */
        YAML,
        CUT_OFF,
        OVER_LIMIT,
        NEEDS_APPROVAL,
        NO_EVENT,
        NO_CONTRACT,
        /** Held by a rule that is dropped later, and then replayed. */
        TOO_STRICT,
        /** A dead letter until its contract comes, and then replayed. */
        TOO_EARLY;

        String contract() {
            return switch (this) {
                case NO_CONTRACT -> "absent";
                case TOO_STRICT -> "strict";
                case TOO_EARLY -> "late";
                default -> "order";
            };
        }

        /** Whether its outcome may wait for a model, a schema or a contract. */
        boolean waits() {
            return this == YAML || this == FRAMED || this == NO_CONTRACT || this == TOO_EARLY;
        }
    }

    static String amountField(String version) {
        return version.equals("v1") ? "total" : "amount";
    }

    static int numberOf(String requestId) {
        return Integer.parseInt(requestId.substring("job".length()));
    }

    String requestId() {
        return "job" + number;
    }

    String model() {
        return "model-" + number % 3;
    }

    /** The document as a version of the contract has it. A double would spoil the last two numbers. */
    String document(String inVersion, int withAmount) {
        return "{\"id\":\"" + requestId() + "\",\"action\":\"" + (kind == Kind.NEEDS_APPROVAL ? GUARDED : ALLOWED)
                + "\",\"" + amountField(inVersion) + "\":" + withAmount + ",\"fee\":0.10,\"account\":" + account()
                + "}";
    }

    /** What a reviewer puts in place of the model's amount. */
    int approvedAmount() {
        return amount % MAX_AMOUNT / 2 + 1;
    }

    String output() {
        String document = document(version, amount);
        return switch (kind) {
            case FENCED -> "Here it is:\n```json\n" + document + "\n```";
            case SLOPPY -> document.replace('"', '\'').replace("}", ",}");
            case YAML ->
                "id: %s\naction: %s\n%s: %d\nfee: 0.10\naccount: %s"
                        .formatted(requestId(), ALLOWED, amountField(version), amount, account());
            case CUT_OFF -> document.substring(0, document.length() - 4);
            default -> document;
        };
    }

    String event() {
        if (kind == Kind.NO_EVENT) {
            return "<" + requestId() + ">";
        }
        return "{\"request_id\":\"" + requestId() + "\",\"model\":\"" + model() + "\",\"schema\":{\"name\":\""
                + kind.contract() + "\",\"version\":\"" + version
                + "\"},\"finish_reason\":\"" + (kind == Kind.CUT_OFF ? "length" : "stop") + "\",\"output\":"
                + Outcome.JSON.getNodeFactory().textNode(output()) + "}";
    }

    private String account() {
        return "12345678901234567" + number;
    }

    static void writeContracts(Path contracts) throws IOException {
        Path folder = Files.createDirectories(contracts.resolve("order"));
        Files.writeString(folder.resolve("down.jslt"), """
                {"id": .id, "action": .action, "total": .amount, "fee": .fee, "account": .account}""");
        for (var version : Map.of("v1", "", "v2", "convert: {v1: down.jslt}").entrySet()) {
            String amount = amountField(version.getKey());
            Files.writeString(folder.resolve(version.getKey() + ".schema.json"), """
                    {"type": "object", "additionalProperties": false, "required": ["id", "action", "%1$s", "fee", "account"],
                     "properties": {"id": {"type": "string"}, "action": {"type": "string"}, "%1$s": {"type": "integer"},
                                    "fee": {"type": "number"}, "account": {"type": "number"}}}""".formatted(amount));
            Files.writeString(folder.resolve(version.getKey() + ".yaml"), """
                    rules: [{id: limit, require: payload.%s <= %d, message: over the limit}]
                    actions: {at: /action, allow: [%s], needs_approval: [%s]}
                    audit_sample: 0.001
                    %s""".formatted(
                            amount, MAX_AMOUNT, ALLOWED, GUARDED, version.getValue()));
        }
    }

    /** Writes a contract that holds every answer. */
    static void writeStrictContract(Path contracts) throws IOException {
        Path folder = copyOfOrder(contracts, Kind.TOO_STRICT);
        Files.writeString(
                folder.resolve("v1.yaml"), "rules: [{id: none, require: payload.total < 0, message: too strict}]");
    }

    /** From now on, what failed for its contract's sake passes. */
    static void mendContracts(Path contracts) throws IOException {
        Files.delete(contracts.resolve(Kind.TOO_STRICT.contract()).resolve("v1.yaml"));
        copyOfOrder(contracts, Kind.TOO_EARLY);
    }

    private static Path copyOfOrder(Path contracts, Kind kind) throws IOException {
        Path folder = Files.createDirectories(contracts.resolve(kind.contract()));
        Files.copy(contracts.resolve("order/v1.schema.json"), folder.resolve("v1.schema.json"));
        return folder;
    }
}
