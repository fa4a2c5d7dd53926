# yaml-language-server: $schema=../../policy.schema.json
rules:
  - id: endpoint_is_a_path
    require: payload.endpoint.startsWith("/")
    message: the endpoint must start with /
    at: /endpoint
  - id: status_is_4xx
    require: payload.failureStatus >= 400 && payload.failureStatus <= 499
    message: failureStatus must be from 400 to 499
    at: /failureStatus
  - id: summary_not_blank
    require: payload.summary.trim() != ""
    message: the summary must not be blank
    at: /summary
repair: {by_model: regenerate}
prose: [/summary]
prompt:
  template: v1.mustache
  version: p1
  variables: {language: English, default_status: 400}
