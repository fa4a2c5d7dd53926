package dev.sluice.app.desk;

import dev.sluice.app.client.ApiClient;
import dev.sluice.app.client.UrlOption;
import dev.sluice.app.settings.SettingsOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "review",
        description = {
            "Work the review queue over the HTTP API.",
            "Where Sluice asks for a token, put it in SLUICE_TOKEN."
        },
        subcommands = {
            ReviewCommand.ListItems.class,
            ReviewCommand.Show.class,
            ReviewCommand.Approve.class,
            ReviewCommand.Reject.class,
            ReviewCommand.Export.class
        },
        footer = {
            "  sluice review list --reason schema --older-than 1h",
            "  sluice review show req_41",
            "  sluice review approve req_41 --payload fixed.json",
            "  sluice review export --url https://sluice.example.com > decided.jsonl"
        })
public final class ReviewCommand {
    private static final String ID = "A review_id, or the request_id of one item.";

    private ReviewCommand() {}

    abstract static class Call implements Callable<Integer> {
        @Spec
        @SuppressWarnings("NullAway.Init") // picocli sets it
        CommandSpec command;

        @Mixin
        UrlOption url = new UrlOption();

        @Option(names = "--json", description = "Write JSON Lines.")
        boolean json;

        @Mixin
        SettingsOptions settings = new SettingsOptions();

        @Override
        public Integer call() throws InterruptedException {
            run(new Desk(new ApiClient(settings.load()), command.commandLine().getOut(), json));
            return 0;
        }

        abstract void run(Desk desk) throws InterruptedException;
    }

    @Command(
            name = "list",
            description = "List pending items, oldest first.",
            footer = {"  sluice review list --reason schema"})
    static final class ListItems extends Call {
        @Mixin
        ItemFilters filters = new ItemFilters();

        @Option(names = "--limit", paramLabel = "N", description = "At most this many (default: 50; 0 for all).")
        int limit = 50;

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.list(filters.query(), limit == 0 ? Integer.MAX_VALUE : limit);
        }
    }

    @Command(
            name = "show",
            description = "Show an item whole, with its trail.",
            footer = {"  sluice review show req_41"})
    static final class Show extends Call {
        @Parameters(paramLabel = "ID", description = "A review_id, or a request_id for all of its items.")
        String id = "";

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.show(id);
        }
    }

    @Command(
            name = "approve",
            description = "Deliver an item, if it passes its contract.",
            footer = {"  sluice review approve REVIEW_ID"})
    static final class Approve extends Call {
        @Parameters(paramLabel = "ID", description = ID)
        String id = "";

        @Option(
                names = "--payload",
                paramLabel = "FILE",
                description = "The JSON to deliver, or - for stdin (default: the best reading).")
        @Nullable
        String payload;

        @Option(names = "--comment", paramLabel = "TEXT", description = "Why.")
        @Nullable
        String comment;

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.decide(id, "approve", payload, comment);
        }
    }

    @Command(
            name = "reject",
            description = "Reject items, or send them back.",
            footer = {"  sluice review reject REVIEW_ID --comment \"Not this file\""})
    static final class Reject extends Call {
        @Parameters(paramLabel = "ID", arity = "1..*", description = ID)
        List<String> ids = new ArrayList<>();

        @Option(names = "--regenerate", description = "Ask the producer to generate the answer again.")
        boolean regenerate;

        @Option(names = "--comment", paramLabel = "TEXT", description = "Why.")
        @Nullable
        String comment;

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.decideEach(ids, regenerate ? "regenerate" : "reject", comment);
        }
    }

    @Command(
            name = "export",
            description = "Write decided items as JSON Lines, which `sluice check` reads.",
            footer = {"  sluice review export > decided.jsonl"})
    static final class Export extends Call {
        @Mixin
        ItemFilters filters = new ItemFilters();

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.export(filters.query());
        }
    }
}
