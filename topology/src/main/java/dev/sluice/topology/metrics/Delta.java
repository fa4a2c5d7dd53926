package dev.sluice.topology.metrics;

import dev.sluice.topology.quality.Counts;

/** What is to be added to one cell. */
record Delta(Cell cell, Counts counts) {}
