package dev.sluice.app.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a request on which endpoints differ.
 *
 * @param limitField the name under which the limit on output is sent
 * @param schema for constrained output; null for none
 */
record Form(String limitField, int limit, @Nullable JsonNode schema) {
    static final String LIMIT = "max_completion_tokens";
    static final String OLDER_LIMIT = "max_tokens";

    /** What the smallest models in use can write. */
    private static final int MODEST_LIMIT = 4096;

    private static final Pattern OF_LIMIT = Pattern.compile("(?i)max_(completion_|new_)?tokens|context length");
    private static final Pattern OF_SIZE =
            Pattern.compile("(?i)too (large|big|high)|maximum|at most|exceed|less than|range");
    private static final Pattern OF_CONSTRAINT = Pattern.compile("(?i)response.format|output.(config|format)|schema"
            + "|structured|grammar|guided|strict|json mode|unsupported|not support|un(known|recognized) "
            + "(field|name|param|request arg|arg)|not permitted");

    /** The form to try after an endpoint has rejected this one; null if its complaint is of something else. */
    @Nullable
    Form without(String complaint) {
        if (OF_LIMIT.matcher(complaint).find()) {
            if (limit > MODEST_LIMIT && OF_SIZE.matcher(complaint).find()) {
                return new Form(limitField, MODEST_LIMIT, schema);
            } else if (limitField.equals(LIMIT) && complaint.contains(LIMIT)) {
                return new Form(OLDER_LIMIT, limit, schema);
            }
        }
        return schema != null && OF_CONSTRAINT.matcher(complaint).find() ? new Form(limitField, limit, null) : null;
    }
}
