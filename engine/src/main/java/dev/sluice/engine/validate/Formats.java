package dev.sluice.engine.validate;

import com.networknt.schema.SchemaContext;
import com.networknt.schema.format.DurationFormat;
import com.networknt.schema.format.Format;
import com.networknt.schema.format.IPv6Format;
import com.networknt.schema.format.IdnHostnameFormat;
import com.networknt.schema.format.IriFormat;
import com.networknt.schema.format.IriReferenceFormat;
import com.networknt.schema.format.UriFormat;
import com.networknt.schema.format.UriReferenceFormat;
import dev.sluice.engine.regex.Regex;
import java.time.YearMonth;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The formats that JSON Schema defines. Those written here replace networknt's where it overflows the stack on long
 * text or refuses valid text, such as an address under a private top-level domain. Groups repeat possessively, which
 * the JDK does without recursion.
 */
final class Formats {
    private static final String LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String POINTER = "(?:/(?:[^~/]|~[01])*+)*+";
    private static final String VARIABLE =
            "(?:\\w|%\\p{XDigit}{2})(?:\\.?(?:\\w|%\\p{XDigit}{2}))*+(?::[1-9]\\d{0,3}|\\*)?";
    private static final Pattern HOSTNAME = Pattern.compile("(?=.{1,253}\\z)" + LABEL + "(?:\\." + LABEL + ")*+");
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");
    private static final Pattern DATE = Pattern.compile("(\\d{4})-(0[1-9]|1[0-2])-(\\d\\d)");
    private static final Pattern TIME = Pattern.compile(
            "([01]\\d|2[0-3]):([0-5]\\d):([0-5]\\d|60)(?:\\.\\d++)?(?:[zZ]|([+-])([01]\\d|2[0-3]):([0-5]\\d))");
    private static final String ATOM = "[\\w!#$%&'*+/=?^`{|}~\\P{ASCII}-]++";
    private static final Pattern MAILBOX =
            Pattern.compile(ATOM + "(?:\\." + ATOM + ")*+|\"(?:[ !#-\\[\\]-~\\P{ASCII}]|\\\\[ -~])*+\"");
    private static final int MINUTES_A_DAY = 24 * 60;
    private static final int LONGEST_IPV6 = 45;
    private static final int LONGEST_HOSTNAME = 253;

    private Formats() {}

    /** Null for a format that the specification does not define, which is then only a note. */
    static @Nullable BiPredicate<Run, String> named(String name, SchemaContext context) {
        return switch (name) {
            case "date" -> (run, text) -> isDate(text);
            case "time" -> (run, text) -> isTime(text);
            case "date-time" -> (run, text) -> isDateTime(text);
            case "duration" -> library(new DurationFormat(), context);
            case "email" -> (run, text) -> text.chars().allMatch(c -> c < 128) && isEmail(run, text);
            case "idn-email" -> Formats::isEmail;
            case "hostname" -> matching(HOSTNAME);
            case "idn-hostname" -> Formats::isIdnHostname;
            case "ipv4" -> matching(IPV4);
            case "ipv6" -> Formats::isIpv6;
            case "uri" -> library(new UriFormat(), context);
            case "uri-reference" -> library(new UriReferenceFormat(), context);
            case "iri" -> library(new IriFormat(), context);
            case "iri-reference" -> library(new IriReferenceFormat(), context);
            case "uuid" -> matching(Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"));
            case "uri-template" ->
                matching(Pattern.compile("(?:[^\\p{Cntrl} \"%<>\\\\^`{|}]|%\\p{XDigit}{2}|\\{[+#./;?&=,!@|]?" + VARIABLE
                        + "(?:," + VARIABLE + ")*+})*+"));
            case "json-pointer" -> matching(Pattern.compile(POINTER));
            case "relative-json-pointer" -> matching(Pattern.compile("(?:0|[1-9]\\d*+)(?:#|" + POINTER + ")"));
            case "regex" -> (run, text) -> Regex.isEcma(text);
            default -> null;
        };
    }

    private static BiPredicate<Run, String> library(Format format, SchemaContext context) {
        return (run, text) -> format.matches(run, context, text);
    }

    private static BiPredicate<Run, String> matching(Pattern pattern) {
        return (run, text) -> pattern.matcher(text).matches();
    }

    private static boolean isDateTime(String text) {
        return text.regionMatches(true, 10, "T", 0, 1) && isDate(text.substring(0, 10)) && isTime(text.substring(11));
    }

    private static boolean isDate(String text) {
        Matcher date = DATE.matcher(text);
        return date.matches() && YearMonth.of(number(date, 1), number(date, 2)).isValidDay(number(date, 3));
    }

    /** A leap second can only end a day in UTC. */
    private static boolean isTime(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return false;
        }
        int offset = time.group(4) == null ? 0 : number(time, 5) * 60 + number(time, 6);
        int minute = number(time, 1) * 60 + number(time, 2) + ("-".equals(time.group(4)) ? offset : -offset);
        return number(time, 3) < 60 || Math.floorMod(minute + 1, MINUTES_A_DAY) == 0;
    }

    private static boolean isEmail(Run run, String text) {
        int at = text.lastIndexOf('@');
        if (at < 0 || !MAILBOX.matcher(text).region(0, at).matches()) {
            return false;
        }
        String domain = text.substring(at + 1);
        if (domain.startsWith("[") && domain.endsWith("]")) {
            String address = domain.substring(1, domain.length() - 1);
            return address.startsWith("IPv6:")
                    ? isIpv6(run, address.substring("IPv6:".length()))
                    : IPV4.matcher(address).matches();
        }
        return domain.chars().allMatch(c -> c < 128) ? HOSTNAME.matcher(domain).matches() : isIdnHostname(run, domain);
    }

    private static boolean isIpv6(Run run, String text) {
        return text.length() <= LONGEST_IPV6 && new IPv6Format().matches(run, text);
    }

    private static boolean isIdnHostname(Run run, String text) {
        return !text.isEmpty() && text.length() <= LONGEST_HOSTNAME && new IdnHostnameFormat().matches(run, text);
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }
}
