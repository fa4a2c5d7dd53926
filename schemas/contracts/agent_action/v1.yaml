# yaml-language-server: $schema=../../policy.schema.json
actions:
  at: /action
  allow: [create_draft, send_for_review]
  needs_approval: [delete_user, publish_production, transfer_funds]
