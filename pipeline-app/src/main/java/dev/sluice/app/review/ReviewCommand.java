package dev.sluice.app.review;

import dev.sluice.app.settings.SettingsOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            "",
            "Examples:",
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

        @Option(
                names = "--url",
                paramLabel = "URL",
                description = "Where Sluice serves HTTP (default: the `sluice dev` running here).")
        @Nullable
        String url;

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

    /** Each flag is the API's filter of the same name. */
    static final class Filters {
        final Map<String, String> query = new LinkedHashMap<>();

        @Option(names = "--status", paramLabel = "WORD", description = "pending, decided, all, approved, rejected...")
        void status(String value) {
            query.put("status", value);
        }

        @Option(names = "--kind", paramLabel = "WORD", description = "review (default) or audit.")
        void kind(String value) {
            query.put("kind", value);
        }

        @Option(names = "--contract", paramLabel = "NAME[:VERSION]", description = "Only this contract.")
        void contract(String value) {
            query.put("contract", value);
        }

        @Option(names = "--reason", paramLabel = "CODE", description = "Only items held for this reason.")
        void reason(String value) {
            query.put("reason", value);
        }

        @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
        void model(String value) {
            query.put("model", value);
        }

        @Option(names = "--prompt-version", paramLabel = "VERSION", description = "Only this prompt version.")
        void promptVersion(String value) {
            query.put("prompt_version", value);
        }

        @Option(names = "--request-id", paramLabel = "ID", description = "Only this request.")
        void requestId(String value) {
            query.put("request_id", value);
        }

        @Option(names = "--pointer", paramLabel = "POINTER", description = "Only items with an error in this field.")
        void pointer(String value) {
            query.put("pointer", value);
        }

        @Option(names = "--group", paramLabel = "ID", description = "Only this group of like failures.")
        void group(String value) {
            query.put("group", value);
        }

        @Option(names = "--older-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
        void olderThan(String value) {
            query.put("older_than", value);
        }

        @Option(names = "--newer-than", paramLabel = "AGE", description = "Such as 15m, 2h or 7d.")
        void newerThan(String value) {
            query.put("newer_than", value);
        }
    }

    @Command(
            name = "list",
            description = "List pending items, oldest first.",
            footer = {"", "Example:", "  sluice review list --reason schema"},
            sortOptions = false)
    static final class ListItems extends Call {
        @Mixin
        Filters filters = new Filters();

        @Option(names = "--limit", paramLabel = "N", description = "At most this many (default: 50; 0 for all).")
        int limit = 50;

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.list(filters.query, limit == 0 ? Integer.MAX_VALUE : limit);
        }
    }

    @Command(
            name = "show",
            description = "Show an item whole, with its trail.",
            footer = {"", "Example:", "  sluice review show req_41"},
            sortOptions = false)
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
            footer = {"", "Example:", "  sluice review approve REVIEW_ID"},
            sortOptions = false)
    static final class Approve extends Call {
        @Parameters(paramLabel = "ID", description = ID)
        String id = "";

        @Option(
                names = "--payload",
                paramLabel = "FILE",
                description = "The JSON to deliver, or - for stdin (default: the best reading).")
        @Nullable
        Path payload;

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
            footer = {"", "Example:", "  sluice review reject REVIEW_ID --comment \"Not this file\""},
            sortOptions = false)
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
            for (String id : ids) {
                desk.decide(id, regenerate ? "regenerate" : "reject", null, comment);
            }
        }
    }

    @Command(
            name = "export",
            description = "Write decided items as JSON Lines, which `sluice check` reads.",
            footer = {"", "Example:", "  sluice review export > decided.jsonl"},
            sortOptions = false)
    static final class Export extends Call {
        @Mixin
        Filters filters = new Filters();

        @Override
        void run(Desk desk) throws InterruptedException {
            desk.export(filters.query);
        }
    }
}
