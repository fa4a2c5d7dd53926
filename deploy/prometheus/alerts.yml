# Each alert has a runbook in docs/monitoring.md, and tests in alerts.test.yml.
groups:
  - name: sluice
    rules:
      - alert: SluiceInstanceDown
        expr: up{job=~"sluice.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Prometheus cannot scrape {{ $labels.instance }}."
          runbook: docs/monitoring.md#sluiceinstancedown

      - alert: SluiceNotRunning
        expr: max by (job, instance) (sluice_state{state="running"}) == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} answers, but its topology is not running."
          runbook: docs/monitoring.md#sluicenotrunning

      - alert: SluiceStalled
        expr: |
          max by (job, topic, partition) (sluice_consumer_lag) > 0
          unless max by (job, topic, partition) (changes(sluice_consumer_offset[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Records wait in partition {{ $labels.partition }} of {{ $labels.topic }}, and none is taken."
          runbook: docs/monitoring.md#sluicestalled

      - alert: SluiceLagHigh
        expr: sum by (job, topic) (max by (job, topic, partition) (sluice_consumer_lag)) > 10000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} records wait in {{ $labels.topic }}."
          runbook: docs/monitoring.md#sluicelaghigh

      - alert: SluiceReviewBacklogLarge
        expr: max by (job) (sluice_review_backlog) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} answers wait for a reviewer."
          runbook: docs/monitoring.md#sluicereviewbackloglarge

      - alert: SluiceReviewBacklogOld
        expr: max by (job) (sluice_review_oldest_age_seconds) > 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "An answer has waited over a day for a reviewer."
          runbook: docs/monitoring.md#sluicereviewbacklogold

      - alert: SluiceQualityRegression
        expr: max by (job, model, prompt_version, schema_name, schema_version, rate) (sluice_regression_open) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.rate }} has worsened for {{ $labels.schema_name }}:{{ $labels.schema_version }}."
          runbook: docs/monitoring.md#sluicequalityregression

      - alert: SluiceRepairBudgetLow
        expr: min by (job) (sluice_repair_budget_left_tokens / sluice_repair_budget_tokens) < 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Under a tenth of today's tokens for repairs is left."
          runbook: docs/monitoring.md#sluicerepairbudgetlow

      - alert: SluiceContractReloadFailed
        expr: sluice_contract_reload_faults > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot load its changed contracts, and keeps the last good ones."
          runbook: docs/monitoring.md#sluicecontractreloadfailed

      - alert: SluiceRegistryWait
        expr: sluice_registry_wait_seconds > 300
        labels: {severity: warning}
        annotations:
          summary: "Records at {{ $labels.instance }} wait for the schema registry."
          runbook: docs/monitoring.md#sluiceregistrywait

      - alert: SluiceWebhookFailing
        expr: sum by (job) (increase(sluice_webhook_alerts_total{result="failed"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The webhook did not take a quality alert."
          runbook: docs/monitoring.md#sluicewebhookfailing
