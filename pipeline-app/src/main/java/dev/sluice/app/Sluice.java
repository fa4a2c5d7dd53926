package dev.sluice.app;

import dev.sluice.app.check.CheckCommand;
import dev.sluice.app.check.ExtractCommand;
import dev.sluice.app.cli.CommandFailure;
import dev.sluice.app.cli.Terminal;
import dev.sluice.app.client.PublishCommand;
import dev.sluice.app.client.TailCommand;
import dev.sluice.app.contract.ContractCommand;
import dev.sluice.app.desk.ReviewCommand;
import dev.sluice.app.dev.DevCommand;
import dev.sluice.app.quality.GateCommand;
import dev.sluice.app.quality.MetricsCommand;
import dev.sluice.app.registry.RegistryException;
import dev.sluice.app.repair.RepairCommand;
import dev.sluice.app.replay.ReplayCommand;
import dev.sluice.app.runtime.RunCommand;
import dev.sluice.engine.contract.BrokenContractsException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code sluice} command. Picocli reflects on every subcommand at each start, so their fields and signatures name
 * no type of Kafka or the engine: a subcommand holds options, and hands the work to another class.
 */
@Command(
        name = "sluice",
        description = "Makes language-model output safe to act on.",
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {"  sluice dev --demo", "  sluice help contract lint"},
        subcommands = {
            DevCommand.class,
            RunCommand.class,
            CheckCommand.class,
            ExtractCommand.class,
            ContractCommand.class,
            PublishCommand.class,
            TailCommand.class,
            ReplayCommand.class,
            ReviewCommand.class,
            MetricsCommand.class,
            GateCommand.class,
            RepairCommand.class,
            Sluice.Completion.class
        })
public final class Sluice {
    private Sluice() {}

    @Command(
            name = "completion",
            description = "Print a completion script for bash and zsh.",
            footer = {"  source <(sluice completion)"})
    static final class Completion implements Runnable {
        @Override
        public void run() {
            System.out.print(AutoComplete.bash("sluice", commandLine()));
        }
    }

    public static void main(String[] args) {
        boolean help = args.length > 0 && args[0].equals("help");
        System.exit(commandLine()
                .execute(
                        help
                                ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help"))
                                        .toArray(String[]::new)
                                : args));
    }

    /** Exits 0 when all is well, 1 when the work failed or missed a threshold, and 2 when it could not start. */
    public static CommandLine commandLine() {
        return new CommandLine(new Sluice())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((fault, args) -> misused(fault))
                .setExecutionExceptionHandler((fault, command, parsed) -> failed(fault, command));
    }

    private static int misused(ParameterException fault) {
        CommandLine command = fault.getCommandLine();
        if (!command.getSubcommands().isEmpty() && !(fault instanceof UnmatchedArgumentException)) {
            command.usage(command.getErr());
        } else {
            report(command, String.valueOf(fault.getMessage()));
            UnmatchedArgumentException.printSuggestions(fault, command.getErr());
            command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception fault, CommandLine command) {
        if (fault instanceof CommandFailure failure) {
            report(command, String.valueOf(failure.getMessage()));
            return failure.exitCode();
        }
        if (fault instanceof RegistryException refusal) {
            report(command, String.valueOf(fault.getMessage()));
            return switch (refusal.kind()) {
                case OUTAGE, FORBIDDEN -> ExitCode.USAGE;
                case INCOMPATIBLE, INVALID -> ExitCode.SOFTWARE;
            };
        }
        if (fault instanceof BrokenContractsException) {
            report(command, "the contracts do not load:\n" + fault.getMessage());
            return ExitCode.USAGE;
        }
        report(command, fault.toString());
        LoggerFactory.getLogger(Sluice.class).debug("The command failed", fault);
        return ExitCode.SOFTWARE;
    }

    private static void report(CommandLine command, String message) {
        (command.getCommandSpec().qualifiedName() + ": " + message)
                .lines()
                .map(Terminal::printable)
                .forEach(command.getErr()::println);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Sluice.class.getPackage().getImplementationVersion();
            return new String[] {"sluice " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
