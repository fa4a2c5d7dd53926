package dev.sluice.engine.verdict;

/** Why an answer is held: what its reviewer should look at first. */
public enum Reason implements Coded {
    /** The text ends before the answer does. */
    CUT_OFF,
    /** The text holds two different answers, or one that can be read in two ways. */
    AMBIGUOUS,
    /** The model declined to answer. */
    REFUSED,
    /** The provider's content filter stopped the answer. */
    FILTERED,
    /** The output is blank, or holds only reasoning. */
    EMPTY,
    /** The text holds nothing that looks like the document. */
    NO_JSON,
    /** The document is broken in a way that no lossless edit mends. */
    SYNTAX,
    /** The model left items out and wrote {@code ...} in their place. */
    OMISSION,
    /** The document fails the JSON Schema. */
    SCHEMA,
    /** The document is the schema echoed back, or a template that was not filled in. */
    NON_ANSWER,
    /** Something surrounds the document, and the contract counts that as a fault. */
    WRAPPED,
    /** The document needs a repair that the contract has switched off. */
    REPAIR_OFF,
    /** The document fails a business rule. */
    RULE_FAILED,
    /** A business rule could not be evaluated. */
    RULE_ERROR,
    /** A rule asks for review, and a reviewer may approve the document as it stands. */
    REVIEW_REQUESTED,
    /** The answer asks for an action that needs a reviewer's approval. */
    APPROVAL_REQUIRED,
    /** The answer asks for an action that its contract does not list, or for none. */
    ACTION_NOT_ALLOWED,
    /** The contract's version is past its sunset. */
    SUNSET,
    /** The repair model's reply passes the contract, but changes, adds or loses a fact. */
    UNFAITHFUL,
    /** The repair provider could not be reached, or stayed overloaded. */
    PROVIDER_DOWN,
    /** The repair provider refused the call, or sent something that is no reply. */
    PROVIDER_ERROR,
    /** The repair provider did not answer in time. */
    PROVIDER_TIMEOUT,
    /** The token budget for repairs does not cover the call. */
    BUDGET_SPENT,
    /** An operator has paused repair by model. */
    REPAIR_PAUSED,
    /** The record waited for a repair until its deadline. */
    REPAIR_DEADLINE,
    /** Another answer under the same request id has had the one attempt. */
    ATTEMPT_USED,
    /** The document is nested past the depth limit. */
    TOO_DEEP,
    /** The answer is past a limit on candidates, readings or validation work. */
    TOO_COMPLEX
}
