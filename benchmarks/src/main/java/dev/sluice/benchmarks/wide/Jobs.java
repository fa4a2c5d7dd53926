package dev.sluice.benchmarks.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.benchmarks.inputs.Sample;
import dev.sluice.benchmarks.plain.PlainValidation;
import dev.sluice.engine.Engine;
import dev.sluice.engine.contract.Contract;
import dev.sluice.engine.contract.Contracts;
import dev.sluice.engine.event.Admission.Accepted;
import dev.sluice.engine.event.Intake;
import dev.sluice.engine.event.Outcomes;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.ModelRepair;
import dev.sluice.engine.verdict.Answer;
import dev.sluice.engine.verdict.Finish;
import dev.sluice.engine.verdict.RepairKind;
import dev.sluice.engine.verdict.Route;
import dev.sluice.engine.verdict.Verdict;
import dev.sluice.engine.versions.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The jobs of the wide comparison, the same on every run. */
final class Jobs {
    private static final String ORDER = "order";
    private static final String RULED = "ruled";
    private static final String CONVERTED = "converted";
    private static final String NESTED = "nested";
    private static final int MANY_CONTRACTS = 1_000;

    /** A size of output, and how many different ones are gone round. */
    private record Size(String name, int bytes, int count) {}

    private static final Size TINY = new Size("200 B", 200, 200);
    private static final Size SMALL = new Size("2 KB", 2_000, 50);
    private static final Size MEDIUM = new Size("50 KB", 50_000, 4);
    private static final Size LARGE = new Size("1 MB", 1_000_000, 1);

    private final Contracts contracts;
    private final Intake intake;
    private final PlainValidation plain;
    private final List<Job> jobs = new ArrayList<>();

    private Jobs(Path folder) throws IOException {
        contracts = Contracts.load(folder);
        intake = new Intake(contracts);
        plain = new PlainValidation(folder);
    }

    /** Writes the contracts into the folder. */
    static List<Job> in(Path folder) throws IOException {
        write(folder, ORDER, "v1.schema.json", Orders.SCHEMA);
        write(folder, RULED, "v1.schema.json", Orders.SCHEMA);
        write(folder, RULED, "v1.yaml", Orders.RULES);
        write(folder, CONVERTED, "v1.schema.json", Orders.SCHEMA);
        write(folder, CONVERTED, "v2.schema.json", Orders.OTHER_SCHEMA);
        write(folder, CONVERTED, "v1.yaml", "convert: {v2: up.jslt}");
        write(folder, CONVERTED, "up.jslt", Orders.CONVERTER);
        write(folder, NESTED, "v1.schema.json", Nested.schema());
        for (int i = 0; i < MANY_CONTRACTS; i++) {
            write(folder, ORDER + i, "v1.schema.json", Orders.SCHEMA.replace("note", "note" + i));
        }
        return new Jobs(folder).all();
    }

    private List<Job> all() {
        List<Size> sizes = List.of(TINY, SMALL, MEDIUM, LARGE);
        sizes.forEach(size -> valid("valid " + size.name(), orders(ORDER, size, ObjectNode::toPrettyString)));
        sizes.forEach(size -> fenced("fenced " + size.name(), orders(ORDER, size, Orders::fenced)));
        sizes.forEach(size -> repaired("repaired " + size.name(), orders(ORDER, size, Orders::sloppy)));
        sizes.forEach(size -> held("held " + size.name(), orders(ORDER, size, Orders::invalid)));
        // Plain networknt tries every branch at every level, which takes it minutes on this contract.
        jobs.add(new Job("nested, valid", delivering(nested(ObjectNode::toString), Route.CLEAN), List.of()));
        repaired("nested, repaired", nested(Nested::sloppy));
        jobs.add(new Job("nested, held", holding(nested(Nested::invalid)), List.of()));
        valid("1,000 contracts", oneForEachContract());
        List<Size> ends = List.of(SMALL, LARGE);
        ends.forEach(this::rules);
        ends.forEach(this::converter);
        ends.forEach(this::providerBody);
        ends.forEach(this::fidelity);
        return jobs;
    }

    private void valid(String name, List<Sample> samples) {
        jobs.add(new Job(
                name,
                delivering(samples, Route.CLEAN),
                steps(samples, each -> plain.accepts(each.contract(), each.output()))));
    }

    private void fenced(String name, List<Sample> samples) {
        jobs.add(new Job(
                name,
                delivering(samples, Route.CLEAN),
                steps(samples, each -> plain.accepts(each.contract(), PlainValidation.unfence(each.output())))));
    }

    private void repaired(String name, List<Sample> samples) {
        jobs.add(new Job(name, delivering(samples, Route.RULE_REPAIR), List.of()));
    }

    private void held(String name, List<Sample> samples) {
        jobs.add(new Job(
                name,
                holding(samples),
                steps(
                        samples,
                        each -> !plain.errors(each.contract(), PlainValidation.parse(each.output()))
                                .isEmpty())));
    }

    private void rules(Size size) {
        jobs.add(new Job(
                "rules " + size.name(),
                delivering(orders(RULED, size, ObjectNode::toPrettyString), Route.CLEAN),
                List.of()));
    }

    private void converter(Size size) {
        Predicate<Accepted> converts = response -> check(response) instanceof Verdict.Delivered valid
                && !Conversions.of(
                                contracts,
                                response,
                                Outcomes.validated(response, valid),
                                valid.payload().tree(),
                                Instant.EPOCH)
                        .isEmpty();
        jobs.add(new Job(
                "converter " + size.name(),
                steps(admitted(orders(CONVERTED, size, ObjectNode::toPrettyString)), converts),
                List.of()));
    }

    private void providerBody(Size size) {
        List<byte[]> events = orders(ORDER, size, ObjectNode::toPrettyString).stream()
                .map(Jobs::withChatCompletion)
                .toList();
        jobs.add(new Job(
                "provider body " + size.name(),
                steps(events, event -> check((Accepted) intake.admit(event)) instanceof Verdict.Delivered),
                steps(
                        events,
                        event -> plain.accepts(
                                ORDER,
                                PlainValidation.parse(event)
                                        .at("/response/choices/0/message/content")
                                        .asText()))));
    }

    /** The original is in YAML, and the reply is the same order in JSON. */
    private void fidelity(Size size) {
        List<Accepted> originals = admitted(orders(ORDER, size, Orders::yaml));
        List<Sample> replies = orders(ORDER, size, ObjectNode::toString);
        List<BooleanSupplier> steps = new ArrayList<>();
        for (int i = 0; i < size.count(); i++) {
            Accepted original = originals.get(i);
            Verdict.Held held = (Verdict.Held) check(original);
            Completion reply =
                    new Completion.Reply(new Answer(replies.get(i).output(), Finish.FINISHED), "mender", null, null, 0);
            steps.add(() -> ModelRepair.judge(original, held, RepairKind.FORMAT, reply) instanceof Verdict.Delivered);
        }
        jobs.add(new Job("fidelity " + size.name(), steps, List.of()));
    }

    private List<BooleanSupplier> delivering(List<Sample> samples, Route route) {
        return steps(
                admitted(samples),
                response -> check(response) instanceof Verdict.Delivered valid && valid.route() == route);
    }

    private List<BooleanSupplier> holding(List<Sample> samples) {
        return steps(admitted(samples), response -> check(response) instanceof Verdict.Held);
    }

    /** Looks the contract up each time, as the other side does. */
    private Verdict check(Accepted response) {
        Contract contract =
                Objects.requireNonNull(contracts.find(response.contract().id()));
        return Engine.check(
                new Accepted(response.event(), response.dimensions(), contract, response.answer()), Instant.EPOCH);
    }

    private List<Accepted> admitted(List<Sample> samples) {
        return samples.stream()
                .map(each -> (Accepted) intake.admit(each.event(0)))
                .toList();
    }

    private static <T> List<BooleanSupplier> steps(List<T> inputs, Predicate<T> work) {
        return inputs.stream()
                .<BooleanSupplier>map(input -> () -> work.test(input))
                .toList();
    }

    private static List<Sample> orders(String contract, Size size, Function<ObjectNode, String> writing) {
        Orders orders = new Orders();
        return Stream.generate(() -> sample(contract, writing.apply(orders.next(size.bytes()))))
                .limit(size.count())
                .toList();
    }

    private static List<Sample> nested(Function<ObjectNode, String> writing) {
        Nested nested = new Nested();
        return Stream.generate(() -> sample(NESTED, writing.apply(nested.next())))
                .limit(5)
                .toList();
    }

    private static List<Sample> oneForEachContract() {
        Orders orders = new Orders();
        return IntStream.range(0, MANY_CONTRACTS)
                .mapToObj(i -> sample(
                        ORDER + i, orders.next(TINY.bytes()).toPrettyString().replace("note", "note" + i)))
                .toList();
    }

    private static Sample sample(String contract, String output) {
        return new Sample(contract, "writer", output, "stop");
    }

    private static byte[] withChatCompletion(Sample sample) {
        ObjectNode event = (ObjectNode) PlainValidation.parse(sample.event(0));
        ObjectNode body =
                event.putObject("response").put("object", "chat.completion").put("model", sample.model());
        ObjectNode choice = body.putArray("choices").addObject().put("index", 0).put("finish_reason", "stop");
        choice.putObject("message").put("role", "assistant").set("content", event.remove("output"));
        body.putObject("usage").put("prompt_tokens", 900).put("completion_tokens", 400);
        return event.toString().getBytes(UTF_8);
    }

    private static void write(Path folder, String contract, String file, String content) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve(contract)).resolve(file), content);
    }
}
