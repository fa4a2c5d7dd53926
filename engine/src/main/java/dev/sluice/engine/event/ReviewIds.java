package dev.sluice.engine.event;

import dev.sluice.engine.contract.ContractId;
import dev.sluice.engine.verdict.Answer;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A review id is a hash of the request id, a hyphen, and a hash of the contract and the answer. A resend therefore
 * finds its item, and the id alone leads to the partition that owns the request.
 */
public final class ReviewIds {
    private static final int REQUEST_BYTES = 12;
    private static final int ANSWER_BYTES = 8;

    private ReviewIds() {}

    public static String of(String requestId, ContractId contract, Answer answer) {
        List<String> parts = new ArrayList<>(List.of(contract.name(), contract.version(), answer.text()));
        parts.addAll(answer.alternatives());
        return keyOfRequest(requestId) + "-" + hash(parts, ANSWER_BYTES);
    }

    public static String of(Admission.Accepted response) {
        return of(response.requestId(), response.contract().id(), response.answer());
    }

    /** The key under which everything about one request meets. */
    public static String keyOfRequest(String requestId) {
        return hash(List.of(requestId), REQUEST_BYTES);
    }

    /** The same key, from the id of any of that request's items. */
    public static String keyOfReview(String reviewId) {
        int hyphen = reviewId.indexOf('-');
        return hyphen < 0 ? reviewId : reviewId.substring(0, hyphen);
    }

    private static String hash(List<String> parts, int bytes) {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
        for (String part : parts) {
            // Code units, since an encoder would give all lone surrogates the same bytes.
            ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES + part.length() * Character.BYTES);
            buffer.putInt(part.length()).asCharBuffer().put(part.toCharArray());
            digest.update(buffer.array());
        }
        return HexFormat.of().formatHex(digest.digest(), 0, bytes);
    }
}
