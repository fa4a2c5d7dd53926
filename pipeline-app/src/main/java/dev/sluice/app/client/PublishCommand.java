package dev.sluice.app.client;

import dev.sluice.app.input.InputOptions;
import dev.sluice.app.settings.SettingsOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "publish",
        description = "Send events from files to the raw topic, keyed by request_id.",
        footer = {"  sluice publish events.jsonl", "  sluice publish --contract code_review:v2 --raw answer.txt"})
public final class PublishCommand implements Runnable {
    @Mixin
    private InputOptions input = new InputOptions();

    @Option(names = "--avro", description = "Write Avro in Confluent's wire format. Needs a schema registry.")
    private boolean avro;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    @Override
    public void run() {
        Publisher.publish(settings.load(), input.open(), avro);
    }
}
