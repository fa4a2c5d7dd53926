# yaml-language-server: $schema=../../policy.schema.json
rules:
  - id: confident
    require: payload.status != "success" || (payload.confidence != null && payload.confidence >= 0.3)
    message: a success needs a confidence of 0.3 or more
    at: /confidence
    otherwise: review
  - id: review_not_requested
    require: '!has(payload.needsReview) || !payload.needsReview'
    message: the model asked for a review
    at: /needsReview
    otherwise: review
prose: [/reason]
deprecated: {replacement: v2}
