package dev.sluice.app.repair;

import dev.sluice.topology.repair.RepairOrder;

/** A repair order as it lies in the queue. */
@SuppressWarnings("ArrayRecordComponent") // Never compared: the key is only handed back.
record Request(byte[] key, long offset, long queuedAt, RepairOrder order) {}
