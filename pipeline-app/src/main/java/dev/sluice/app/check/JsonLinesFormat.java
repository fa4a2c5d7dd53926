package dev.sluice.app.check;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.engine.versions.Conversions;
import dev.sluice.events.PlainJson;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Each result as its output record, with {@code outcome} added. */
final class JsonLinesFormat implements Format {
    @Override
    public void write(List<Result> results, OutputStream out) throws IOException {
        try (JsonGenerator json = PlainJson.generator(out)) {
            for (Result result : results) {
                json.writeStartObject();
                if (result instanceof Result.Judged judged) {
                    write(judged, json);
                } else if (result instanceof Result.Dead dead) {
                    write(dead, json);
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
    }

    private static void write(Result.Judged judged, JsonGenerator json) throws IOException {
        if (judged.record() != null) {
            json.writeStringField("outcome", "validated");
            PlainJson.writeFields(json, judged.record());
            if (!judged.copies().isEmpty()) {
                json.writeArrayFieldStart("converted");
                for (Conversions.Copy copy : judged.copies()) {
                    json.writeStartObject();
                    PlainJson.writeFields(json, copy.record());
                    json.writeEndObject();
                }
                json.writeEndArray();
            }
        } else if (judged.verdict() instanceof Verdict.Held held) {
            json.writeStringField("outcome", "review");
            PlainJson.writeFields(json, Outcomes.review(judged.response(), held));
        }
    }

    private static void write(Result.Dead dead, JsonGenerator json) throws IOException {
        json.writeStringField("outcome", "dead_letter");
        json.writeStringField("request_id", dead.letter().requestId());
        json.writeStringField("cause", dead.letter().cause().code());
        json.writeStringField("message", dead.letter().message());
        json.writeStringField("file", dead.entry().file());
        json.writeNumberField("line", dead.entry().line());
    }
}
