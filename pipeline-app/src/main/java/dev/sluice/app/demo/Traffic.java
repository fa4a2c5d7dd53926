package dev.sluice.app.demo;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.events.RawEvent;
import dev.sluice.events.SchemaRef;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** The demo's made-up responses, as traffic.yaml describes them. */
public record Traffic(List<Caller> callers, List<Sample> sound, List<Sample> faulty) {
    record Caller(String model, String prompt, double faults) {}

    /** {@code expect} is the route or other outcome that the sample is there to show. */
    record Sample(
            String contract,
            String version,
            String expect,
            @Nullable String finish,
            String output) {
        RawEvent event(String requestId) {
            RawEvent event = new RawEvent();
            event.setRequestId(requestId);
            event.setSchema$(new SchemaRef(contract, version));
            event.setOutput(output);
            event.setFinishReason(finish == null ? "stop" : finish);
            return event;
        }
    }

    /** The samples that suit these contracts. */
    public static Traffic forContracts(Contracts contracts) {
        Traffic all = read();
        List<Sample> sound = suiting(all.sound(), contracts);
        if (sound.isEmpty()) {
            throw CommandFailure.usage("--demo needs the example contracts. Leave out --contracts, or --demo.");
        }
        return new Traffic(all.callers(), sound, suiting(all.faulty(), contracts));
    }

    RawEvent next(String requestId, RandomGenerator random) {
        Caller caller = callers.get(random.nextInt(callers.size()));
        List<Sample> samples = random.nextDouble() < caller.faults() ? faulty : sound;
        Sample sample = samples.get(random.nextInt(samples.size()));
        RawEvent event = sample.event(requestId);
        event.setModel(caller.model());
        event.setPromptVersion(caller.prompt());
        event.setProject(random.nextInt(3) == 0 ? "editor-plugin" : "ci-bot");
        event.setTaskType(sample.contract().equals(Release.CONTRACT) ? "review" : "assist");
        event.setInputTokens(random.nextLong(300, 9_000));
        event.setOutputTokens(sample.output().length() / 4L);
        return event;
    }

    private static List<Sample> suiting(List<Sample> samples, Contracts contracts) {
        List<String> names =
                contracts.all().stream().map(contract -> contract.id().name()).toList();
        return samples.stream()
                .filter(sample -> names.contains(sample.contract()))
                .toList();
    }

    private static Traffic read() {
        try (InputStream yaml = Traffic.class.getResourceAsStream("traffic.yaml")) {
            Object tree = new Yaml().load(yaml);
            return new ObjectMapper().convertValue(tree, Traffic.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
