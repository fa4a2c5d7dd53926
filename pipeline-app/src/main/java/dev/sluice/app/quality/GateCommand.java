package dev.sluice.app.quality;

import dev.sluice.app.cli.CommandFailure;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "gate",
        description = {
            "Tell whether a new prompt version, model or schema version is worse, over a period (default: 24h).",
            "Exits 0 if it is no worse, 1 on a regression, 3 with too little traffic to say, and 2 if it cannot ask."
        },
        footer = {
            "  sluice gate --contract code_review --baseline v8 --candidate v9",
            "  sluice gate --contract code_review --compare model --baseline big --candidate small"
        })
public final class GateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec command;

    @Option(
            names = "--baseline",
            paramLabel = "NAME",
            required = true,
            order = -29,
            description = "Required: what ran so far.")
    String baseline = "";

    @Option(
            names = "--candidate",
            paramLabel = "NAME",
            required = true,
            order = -28,
            description = "Required: what is new.")
    String candidate = "";

    @Option(
            names = {"--compare", "--by"},
            paramLabel = "WHAT",
            order = -27,
            description = "prompt_version (the default), model or schema_version.")
    String compare = "prompt_version";

    @Mixin
    QualityOptions options = new QualityOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (!options.query.containsKey("contract")) {
            throw CommandFailure.usage("give --contract NAME[:VERSION]: the gate compares the traffic of one contract");
        }
        options.query.put("baseline", baseline);
        options.query.put("candidate", candidate);
        options.query.put("compare", compare);
        return Inquiry.gate(options, command.commandLine().getOut());
    }
}
