package dev.sluice.engine.model;

import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.verdict.RepairKind;
import java.util.List;

/**
 * What to ask a model.
 *
 * @param messages at most one system message, which comes first, and then turns that alternate and end with the user's
 */
public record RepairTask(RepairKind kind, List<Message> messages, Contract contract) {}
