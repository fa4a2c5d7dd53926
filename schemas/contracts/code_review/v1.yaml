# yaml-language-server: $schema=../../policy.schema.json
rules:
  - id: files_in_diff
    require: >-
      !has(event.context.changed_files) || event.context.changed_files == null
      || payload.issues.all(issue, issue.file in event.context.changed_files)
    message: the file of every issue must be one of the changed files
    at: /issues
prose: [/summary, /issues/*/problem, /issues/*/suggestion]
