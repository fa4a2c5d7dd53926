package dev.sluice.app.quality;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "metrics",
        description = "Show the quality rates, tokens and faults of a period (default: the last hour).",
        footer = {
            "  sluice metrics --since 7d --contract code_review --by prompt_version",
            "  sluice metrics --by model,input_length --json"
        })
public final class MetricsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Option(
            names = "--by",
            paramLabel = "SPLIT",
            split = ",",
            order = -29,
            description = "A row for each contract, schema_version, model and prompt_version (default: all four),"
                    + " and for one of project, task_type, input_length and output_length; or none.")
    List<String> by = new ArrayList<>();

    @Mixin
    QualityOptions options = new QualityOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (!by.isEmpty()) {
            options.query.put("by", String.join(",", by));
        }
        Inquiry.metrics(options, command.commandLine().getOut());
        return 0;
    }
}
