package dev.sluice.app.provider;

import dev.sluice.engine.event.Limits;
import dev.sluice.engine.event.ResponseBody;
import dev.sluice.engine.model.Completion;
import dev.sluice.engine.model.Failure;
import dev.sluice.engine.model.RepairTask;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;

/**
 * One task's way to its completion. A request is sent again only where the last one surely produced none. A failure is
 * told by status and code alone, since a provider's message may quote the prompt or the key.
 */
final class Call {
    private static final int MAX_RETRIES = 3;
    private static final long FIRST_BACKOFF_MILLIS = 500;
    private static final Set<Integer> BUSY = Set.of(429, 503, 529);
    private static final Set<Integer> REJECTED = Set.of(400, 422);

    private final Endpoint endpoint;
    private final Requests requests;
    private final RepairTask task;
    private final Duration limit;
    private final long start = System.nanoTime();
    private int retries;

    Call(Endpoint endpoint, Requests requests, RepairTask task, Duration limit) {
        this.endpoint = endpoint;
        this.requests = requests;
        this.task = task;
        this.limit = limit;
    }

    Completion run() {
        try {
            return exchange();
        } catch (TimeoutException e) {
            return failed(
                    Failure.PROVIDER_TIMEOUT,
                    "the repair provider did not answer within " + limit.toMillis() + " ms; see repair.timeout",
                    true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return failed(Failure.PROVIDER_ERROR, "Sluice stopped during the call", true);
        }
    }

    private Completion exchange() throws InterruptedException, TimeoutException {
        Form form = requests.firstForm(task);
        while (timeLeft().toMillis() > 0) {
            Endpoint.Response response;
            try {
                response = endpoint.post(requests.body(task, form), timeLeft());
            } catch (IOException e) {
                boolean unsent = e instanceof ConnectException
                        || e instanceof ConnectTimeoutException
                        || e instanceof UnknownHostException
                        || e instanceof NoRouteToHostException;
                if (unsent && !endpoint.isDown() && waited(Optional.empty())) {
                    continue;
                }
                endpoint.setDown(unsent);
                return unsent
                        ? failed(Failure.PROVIDER_DOWN, "no connection could be made to repair.base_url", false)
                        : broken(e);
            }
            endpoint.setDown(false);
            if (response.status() / 100 == 2) {
                requests.accepted(task, form);
                return reply(response.body());
            }
            Form plainer = REJECTED.contains(response.status()) ? form.without(response.body()) : null;
            if (plainer != null) {
                form = plainer;
            } else if (!mayPass(response) || !waited(RetryAfter.in(response::header))) {
                return refused(response);
            }
        }
        return failed(Failure.PROVIDER_TIMEOUT, "no time was left for a call to the repair provider", false);
    }

    private static boolean mayPass(Endpoint.Response response) {
        return BUSY.contains(response.status())
                && !response.header("x-should-retry").orElse("").equals("false")
                && !isOutOfCredit(response);
    }

    private static boolean isOutOfCredit(Endpoint.Response response) {
        return "insufficient_quota".equals(ResponseBody.errorCode(response.body()));
    }

    /** False, at once, if no retry is left or the wait would use up the time. */
    private boolean waited(Optional<Duration> asked) throws InterruptedException {
        long backoff = FIRST_BACKOFF_MILLIS << retries;
        Duration wait =
                asked.orElse(Duration.ofMillis(ThreadLocalRandom.current().nextLong(backoff / 2, backoff)));
        if (++retries > MAX_RETRIES || wait.compareTo(timeLeft()) >= 0) {
            return false;
        }
        Thread.sleep(wait.toMillis());
        return true;
    }

    private Completion reply(String json) {
        ResponseBody body = ResponseBody.read(json);
        if (body == null) {
            return failed(
                    Failure.PROVIDER_ERROR,
                    "the response is no completion" + code(json) + "; check repair.base_url",
                    true);
        }
        String named = body.model();
        ApiKey key = endpoint.key();
        if (key.isIn(body.answer().text())
                || body.answer().alternatives().stream().anyMatch(key::isIn)) {
            return failed(Failure.PROVIDER_ERROR, "the reply is withheld, since it holds repair.api_key", true);
        }
        String model = named == null || named.isBlank() || named.length() > Limits.MAX_NAME_CHARS || key.isIn(named)
                ? requests.model()
                : named;
        return new Completion.Reply(
                body.answer(),
                model,
                body.inputTokens(),
                body.outputTokens(),
                elapsed().toMillis());
    }

    private Completion refused(Endpoint.Response response) {
        int status = response.status();
        boolean busy = BUSY.contains(status);
        String advice = switch (status) {
            case 401, 403 -> "; check repair.api_key";
            case 404, 405 -> "; check repair.base_url and repair.model";
            default -> status / 100 == 3 ? "; redirects are not followed, so check repair.base_url" : "";
        };
        return failed(
                (busy && !isOutOfCredit(response)) || status == 502 ? Failure.PROVIDER_DOWN : Failure.PROVIDER_ERROR,
                "the repair provider answered HTTP " + status + code(response.body()) + advice,
                !busy && (status >= 500 || status == 408));
    }

    private Completion broken(IOException cause) {
        if (cause instanceof SSLHandshakeException || cause instanceof SSLPeerUnverifiedException) {
            return failed(Failure.PROVIDER_DOWN, "the TLS handshake with repair.base_url failed", false);
        }
        return failed(
                Failure.PROVIDER_ERROR,
                cause instanceof Endpoint.TooLargeException
                        ? "the response is over the limit of " + Endpoint.MAX_RESPONSE_BYTES + " bytes"
                        : "the connection to the repair provider broke",
                true);
    }

    private String code(String body) {
        String code = ResponseBody.errorCode(body);
        return code == null || endpoint.key().isIn(code) ? "" : " (" + code + ")";
    }

    Completion failed(Failure failure, String message, boolean mayHaveCost) {
        return new Completion.Failed(
                failure, message, requests.model(), elapsed().toMillis(), mayHaveCost);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private Duration timeLeft() {
        return limit.minus(elapsed());
    }
}
