# yaml-language-server: $schema=../../policy.schema.json
rules:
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
