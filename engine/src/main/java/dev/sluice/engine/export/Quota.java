package dev.sluice.engine.export;

/** The providers' limits on the size of a schema, counted as it is written. */
final class Quota {
    private static final int MAX_LEVELS = 10;

    /** No provider's limit: it ends the work on a schema whose references and unions multiply. */
    private static final int MAX_SUBSCHEMAS = 20_000;

    private static final int MAX_NESTED_SUBSCHEMAS = 200;

    private final Target target;
    private int subschemas;
    private int fields;
    private int enumValues;
    private int characters;
    private int optionalFields;
    private int unionFields;

    Quota(Target target) {
        this.target = target;
    }

    void subschema(String location, int nested) {
        limit(true, ++subschemas, MAX_SUBSCHEMAS, "subschemas that Sluice exports", location);
        limit(true, nested, MAX_NESTED_SUBSCHEMAS, "nested subschemas that Sluice exports", location);
    }

    void level(String location, int level) {
        limit(target.bindsOpenAi(), level, MAX_LEVELS, "levels of nesting that OpenAI takes", location);
    }

    void field(String location, String name, boolean optional, boolean union) {
        limit(target.bindsOpenAi(), ++fields, 5_000, "fields that OpenAI takes", location);
        optionalFields += optional ? 1 : 0;
        limit(target.bindsAnthropic(), optionalFields, 24, "optional fields that Anthropic takes", location);
        unionFields += union ? 1 : 0;
        limit(target.bindsAnthropic(), unionFields, 16, "nullable or union fields that Anthropic takes", location);
        text(location, name);
    }

    void enumValue(String location, String value) {
        limit(target.bindsOpenAi(), ++enumValues, 1_000, "enum values that OpenAI takes", location);
        text(location, value);
    }

    private void text(String location, String text) {
        characters += text.length();
        limit(target.bindsOpenAi(), characters, 120_000, "characters of names and values that OpenAI takes", location);
    }

    private static void limit(boolean binds, int count, int most, String what, String location) {
        if (binds && count > most) {
            throw new InexpressibleException(location, "here the schema passes the " + most + " " + what);
        }
    }
}
