package dev.sluice.engine.fit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.engine.contract.Shape;
import org.jspecify.annotations.Nullable;

/** One lossless step that brings a value closer to its shape. {@link Fitter} lists them, and walks the children. */
interface Repair {
    /**
     * The value after the step, with the change noted on the fitter; or null where the step does not apply. It must
     * not change the value that it is given, which other branches of a union also read.
     */
    @Nullable
    JsonNode apply(JsonNode value, Shape shape, Place place, Fitter fitter);
}
