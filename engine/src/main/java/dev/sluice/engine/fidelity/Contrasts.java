package dev.sluice.engine.fidelity;

import dev.sluice.engine.contract.Names;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Common names that exclude each other though they share no letters, as {@code from} and {@code recipient} do. */
final class Contrasts {
    /** A line is one contrast, and bars part its sides. A word stands once. */
    private static final String TABLE = """
            from sender source src origin departure shipper payer debtor remitter pickup start begin since \
            absender remitente expéditeur 发件人 付款人 付款方 \
            | to recipient receiver destination dest dst target arrival consignee payee creditor beneficiary dropoff end until \
            empfänger destinatario destinataire 收件人 收款人 收款方
            min minimum lowest lower floor | max maximum highest upper ceiling | average avg mean
            pro advantage strength benefit upside positive avantage vorteile ventaja 优点 \
            | con disadvantage weakness weaknesses drawback downside negative inconvénient nachteile desventaja 缺点
            approved accepted allowed permitted granted passed success enabled \
            | rejected denied blocked forbidden declined refused failed failure disabled | need require pending
            buyer customer client purchaser | seller vendor supplier merchant
            total | subtotal | tax vat | discount | tip
            net | gross
            debit | credit
            billing | shipping
            first given forename | last family surname
            before old previous | after new current
            question | answer
            input | output
            expected | actual
            created | updated modified
            added addition | removed deleted deletion
            public | private
            lat latitude | lon lng longitude
            width | height | depth | weight
            allow allowlist whitelist | deny denylist blocklist blacklist
            safe | danger dangerous harmful toxic
            confidence certainty | uncertainty doubt
            visible shown | hidden
            open | closed
            done completed finished | todo overdue""";

    record Side(int contrast, int side) {}

    private static final Map<String, Side> SIDES = sides();

    private Contrasts() {}

    /** The sides that the words, which are in the singular, stand on. */
    static Set<Side> of(Set<String> words) {
        Set<Side> sides = new HashSet<>();
        for (String word : words) {
            Side side = SIDES.get(word);
            if (side != null) {
                sides.add(side);
            }
        }
        return sides;
    }

    /** Whether both take a side in some contrast, and not the same one. */
    static boolean divide(Set<Side> one, Set<Side> other) {
        return one.stream().anyMatch(side -> {
            List<Side> rivals = other.stream()
                    .filter(rival -> rival.contrast() == side.contrast())
                    .toList();
            return !rivals.isEmpty() && Collections.disjoint(rivals, one);
        });
    }

    private static Map<String, Side> sides() {
        Map<String, Side> sides = new HashMap<>();
        List<String> lines = TABLE.lines().toList();
        for (int contrast = 0; contrast < lines.size(); contrast++) {
            List<String> parts = Arrays.asList(lines.get(contrast).split("\\|", -1));
            for (int side = 0; side < parts.size(); side++) {
                for (String word : Names.words(parts.get(side))) {
                    sides.put(FieldPath.singular(word), new Side(contrast, side));
                }
            }
        }
        return Map.copyOf(sides);
    }
}
