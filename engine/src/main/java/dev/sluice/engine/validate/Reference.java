package dev.sluice.engine.validate;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import dev.sluice.engine.schema.Subschema;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A plain, dynamic or recursive reference, which follows the links made at loading and so can fetch nothing. */
final class Reference extends Rule {
    private final Compiler compiler;
    private final Subschema place;
    private final boolean dynamic;

    /** Compiled at first use, since the target may contain this very reference. */
    private volatile @Nullable Schema target;

    Reference(String keyword, Subschema place, Compiler compiler) {
        super(keyword);
        this.compiler = compiler;
        this.place = place;
        this.dynamic = !keyword.equals("$ref");
    }

    @Override
    void apply(Run run, JsonNode value, NodePath at) {
        run.follow(dynamic ? dynamicTarget(run) : target(), value, at);
    }

    private Schema target() {
        Schema schema = target;
        if (schema == null) {
            schema = compiler.compile(Objects.requireNonNull(dynamic ? place.dynamicFallback() : place.referenced()));
            target = schema;
        }
        return schema;
    }

    private Schema dynamicTarget(Run run) {
        for (Schema entered : run.getEvaluationSchema()) {
            Subschema override = ((Keywords) entered.getSchemaContext()).place.overrideOf(place);
            if (override != null) {
                return compiler.compile(override);
            }
        }
        return target();
    }
}
