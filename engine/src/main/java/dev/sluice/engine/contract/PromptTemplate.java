package dev.sluice.engine.contract;

import com.samskivert.mustache.BasicCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A contract's own wording of its prompt, in Mustache.
 *
 * @param version becomes the {@code prompt_version} of events
 * @param variables the names that a caller may give
 * @param defaults for those that a caller need not give
 * @param used the variables and parts that the template names
 */
public record PromptTemplate(
        String version, Set<String> variables, Map<String, String> defaults, Set<String> used, Template template) {
    /** What Sluice writes from the contract, for a template to place. */
    public static final List<String> PARTS = List.of("fields", "rules", "ground_rules");

    public static final String LANGUAGE = "language";

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the text. */
    static PromptTemplate compile(String version, String text, Set<String> variables, Map<String, String> defaults) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("it is empty");
        }
        Template template;
        Set<String> used = new LinkedHashSet<>();
        try {
            template = Mustache.compiler()
                    .escapeHTML(false)
                    .emptyStringIsFalse(true)
                    .withCollector(new MapsOnly())
                    .compile(text.replace("\r\n", "\n"));
            template.visit(new Tags(used));
        } catch (MustacheException e) {
            throw new IllegalArgumentException("it is not Mustache: " + e.getMessage(), e);
        }
        Set<String> unknown = new TreeSet<>(used);
        unknown.removeIf(name -> variables.contains(name) || PARTS.contains(name) || name.equals(LANGUAGE));
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException(
                    "it uses " + String.join(", ", unknown) + ", which prompt.variables lacks");
        }
        return new PromptTemplate(version, variables, defaults, used, template);
    }

    /** Values go in as they are, and are never read as template. */
    public String render(Map<String, String> values) {
        return template.execute(values);
    }

    /** The default one would also take a name for a method of a value. */
    private static final class MapsOnly extends BasicCollector {
        @Override
        public <K, V> Map<K, V> createFetcherCache() {
            return new ConcurrentHashMap<>();
        }
    }

    private record Tags(Set<String> names) implements Mustache.Visitor {
        @Override
        public void visitText(String text) {}

        @Override
        public void visitVariable(String name) {
            names.add(name);
        }

        @Override
        public boolean visitInclude(String name) {
            throw new IllegalArgumentException("it includes " + name + ", but a template is one file");
        }

        @Override
        public boolean visitParent(String name) {
            return visitInclude(name);
        }

        @Override
        public boolean visitSection(String name) {
            names.add(name);
            return true;
        }

        @Override
        public boolean visitInvertedSection(String name) {
            return visitSection(name);
        }
    }
}
