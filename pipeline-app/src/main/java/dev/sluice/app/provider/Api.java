package dev.sluice.app.provider;

import java.net.URI;
import org.apache.hc.core5.http.HttpMessage;

/** Where each kind of provider is called, and how it takes its key. */
enum Api {
    OPENAI("https://api.openai.com", "/chat/completions"),
    ANTHROPIC("https://api.anthropic.com", "/messages");

    private final String ownService;
    private final String operation;

    Api(String ownService, String operation) {
        this.ownService = ownService;
        this.operation = operation;
    }

    URI ownService() {
        return URI.create(ownService);
    }

    /**
     * Takes a bare host, the base that the provider's own SDK takes, or the whole address. OpenAI's base ends in the
     * version, wherever a gateway puts that, and Anthropic's ends before it.
     */
    URI address(URI base) {
        String path = base.getRawPath().replaceAll("/+$", "");
        if (!path.endsWith(operation)) {
            boolean lacksVersion = this == OPENAI ? path.isEmpty() : !path.endsWith("/v1");
            path += (lacksVersion ? "/v1" : "") + operation;
        }
        String query = base.getRawQuery() == null ? "" : "?" + base.getRawQuery();
        return URI.create(base.getScheme() + "://" + base.getRawAuthority() + path + query);
    }

    void addHeaders(HttpMessage request, String key) {
        if (this == ANTHROPIC) {
            request.setHeader("anthropic-version", "2023-06-01");
        }
        if (!key.isEmpty()) {
            request.setHeader(this == OPENAI ? "Authorization" : "x-api-key", this == OPENAI ? "Bearer " + key : key);
        }
    }
}
