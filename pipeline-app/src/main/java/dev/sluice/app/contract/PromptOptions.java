package dev.sluice.app.contract;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which prompt a command is to use. */
public final class PromptOptions {
    @Parameters(index = "0", paramLabel = "NAME:VERSION", description = "The contract.")
    String contract = "";

    @Option(names = "--var", paramLabel = "KEY=VALUE", description = "A variable of the prompt, such as language.")
    Map<String, String> variables = new LinkedHashMap<>();
}
