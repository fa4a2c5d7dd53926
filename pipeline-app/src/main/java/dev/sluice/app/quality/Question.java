package dev.sluice.app.quality;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;

/** Something that the API and the commands ask of the figures. Making one checks its parameters. */
interface Question {
    /** The start of the period. */
    Instant from();

    /** To be called once. */
    ObjectNode answer(Archive archive);
}
