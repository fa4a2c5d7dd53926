package dev.sluice.app.review;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.app.http.Body;
import dev.sluice.app.http.Refusal;
import dev.sluice.engine.json.Document;
import dev.sluice.engine.read.Reader;
import dev.sluice.engine.read.Reading;
import dev.sluice.engine.verdict.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** A payload as a reviewer wrote it. It must be strict JSON: nothing that a person approves is repaired unseen. */
record Draft(String text, Reading reading) {
    static final String NOT_JSON = "not_json";

    private static final JsonFactory STRICT = new JsonFactory();

    static Draft of(String text) {
        return new Draft(text, Reader.readWhole(text, false));
    }

    static Optional<Draft> in(Body body) {
        String json = body.json("payload");
        String text = body.text("payload_text", Integer.MAX_VALUE);
        if (json != null && text != null) {
            throw Refusal.badRequest("Give payload or payload_text, not both.");
        }
        return Optional.ofNullable(json == null ? text : json).map(Draft::of);
    }

    JsonNode tree() {
        return reading.value();
    }

    /** On one line. Only for a draft with no faults. */
    String json() {
        return Document.verbatim(tree(), text, reading.start(), reading.end()).json();
    }

    /** Why the text is not one JSON value. */
    List<Problem> faults() {
        if (!reading.isSound()) {
            return reading.faults().stream().map(fault -> fault.describe(text)).toList();
        }
        if (reading.edits().isEmpty()) {
            return List.of();
        }
        return List.of(new Problem(NOT_JSON, reading.edits().get(0).pointer(), "the text stops being JSON" + place()));
    }

    private String place() {
        try (JsonParser parser = STRICT.createParser(text)) {
            while (parser.nextToken() != null) {
                parser.finishToken();
            }
            return ": " + reading.edits().get(0).describe();
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
