# yaml-language-server: $schema=../../policy.schema.json
rules:
  - id: no_approval_with_high_issue
    require: payload.merge_recommendation != "approve" || payload.issues.all(issue, issue.severity != "high")
    message: merge_recommendation must not be approve when an issue has the severity high
    at: /merge_recommendation
  - id: files_in_diff
    require: >-
      !has(event.context.changed_files) || event.context.changed_files == null
      || payload.issues.all(issue, issue.file in event.context.changed_files)
    message: the file of every issue must be one of the changed files
    at: /issues
  - id: changed_files_readable
    require: '!has(event.context) || type(event.context) != string || !event.context.contains("changed_files")'
    message: the context must be sent as an object, not as JSON in a string, for its changed files to be checked
    otherwise: review
prose: [/summary, /issues/*/problem, /issues/*/suggestion]
convert: {v1: v2-to-v1.jslt}
