package dev.sluice.app.contract;

import picocli.CommandLine.Command;

/** The {@code sluice contract} group. */
@Command(
        name = "contract",
        description = "List, lint, compare, draft, export and push contracts.",
        footer = "  sluice contract lint --contracts schemas/contracts",
        subcommands = {
            ListCommand.class,
            LintCommand.class,
            DiffCommand.class,
            InitCommand.class,
            PromptCommand.class,
            ExportCommand.class,
            PushCommand.class
        })
public final class ContractCommand {}
