# yaml-language-server: $schema=../../policy.schema.json
rules:
  - id: confident
    require: payload.status != "success" || (payload.confidence != null && payload.confidence >= 0.3)
    message: a success whose confidence is null or under 0.3 goes to a person for review
    at: /confidence
    otherwise: review
  - id: review_not_requested
    require: '!has(payload.needsReview) || !payload.needsReview'
    message: an answer with needsReview set to true goes to a person for review
    at: /needsReview
    otherwise: review
prose: [/reason]
deprecated: {replacement: v2}
