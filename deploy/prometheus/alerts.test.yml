# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: an instance that stays down, but not a restart or another job
    interval: 1m
    input_series:
      - series: 'up{job="sluice", instance="a"}'
        values: 1 1 0x10
      - series: 'up{job="sluice", instance="b"}'
        values: 1 0 1x10
      - series: 'up{job="node", instance="c"}'
        values: 0x12
    alert_rule_test:
      - {alertname: SluiceInstanceDown, eval_time: 3m, exp_alerts: []}
      - alertname: SluiceInstanceDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: sluice, instance: a}
            exp_annotations:
              summary: Prometheus cannot scrape a.
              runbook: docs/monitoring.md#sluiceinstancedown

  - name: a topology that does not come back, but not a rebalance
    interval: 1m
    input_series:
      - series: 'sluice_state{job="sluice", instance="a", state="running"}'
        values: 1 0x20
      - series: 'sluice_state{job="sluice", instance="b", state="running"}'
        values: 1 0 0 1x20
      - series: 'sluice_state{job="sluice", instance="b", state="failed"}'
        values: 0x20
    alert_rule_test:
      - {alertname: SluiceNotRunning, eval_time: 9m, exp_alerts: []}
      - alertname: SluiceNotRunning
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: sluice, instance: a}
            exp_annotations:
              summary: a answers, but its topology is not running.
              runbook: docs/monitoring.md#sluicenotrunning

  - name: one stuck partition, but not a busy or an idle one
    interval: 1m
    input_series:
      - series: 'sluice_consumer_lag{job="sluice", instance="a", topic="sluice.raw", partition="0"}'
        values: 5x20
      - series: 'sluice_consumer_offset{job="sluice", instance="a", topic="sluice.raw", partition="0"}'
        values: 0+10x5 50x5 60+10x9
      - series: 'sluice_consumer_lag{job="sluice", instance="a", topic="sluice.raw", partition="1"}'
        values: 900x20
      - series: 'sluice_consumer_offset{job="sluice", instance="a", topic="sluice.raw", partition="1"}'
        values: 0+10x20
      - series: 'sluice_consumer_lag{job="sluice", instance="a", topic="sluice.raw", partition="2"}'
        values: 0x20
      - series: 'sluice_consumer_offset{job="sluice", instance="a", topic="sluice.raw", partition="2"}'
        values: 7x20
    alert_rule_test:
      - {alertname: SluiceStalled, eval_time: 8m, exp_alerts: []}
      - alertname: SluiceStalled
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: critical, job: sluice, topic: sluice.raw, partition: "0"}
            exp_annotations:
              summary: Records wait in partition 0 of sluice.raw, and none is taken.
              runbook: docs/monitoring.md#sluicestalled
      - {alertname: SluiceStalled, eval_time: 13m, exp_alerts: []}

  - name: lag is summed over partitions, and not over the instances that report it
    interval: 1m
    input_series:
      - series: 'sluice_consumer_lag{job="sluice", instance="a", topic="sluice.raw", partition="0"}'
        values: 4000x14 6000x15
      - series: 'sluice_consumer_lag{job="sluice", instance="a", topic="sluice.raw", partition="1"}'
        values: 4000x14 6000x15
      - series: 'sluice_consumer_lag{job="sluice", instance="b", topic="sluice.raw", partition="0"}'
        values: 4000x14 6000x15
      - series: 'sluice_consumer_lag{job="sluice", instance="b", topic="sluice.raw", partition="1"}'
        values: 4000x14 6000x15
    alert_rule_test:
      - {alertname: SluiceLagHigh, eval_time: 24m, exp_alerts: []}
      - alertname: SluiceLagHigh
        eval_time: 26m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice, topic: sluice.raw}
            exp_annotations:
              summary: 12000 records wait in sluice.raw.
              runbook: docs/monitoring.md#sluicelaghigh

  - name: a large backlog, which every instance reports whole
    interval: 1m
    input_series:
      - series: 'sluice_review_backlog{job="sluice", instance="a"}'
        values: 600x19 1200x20
      - series: 'sluice_review_backlog{job="sluice", instance="b"}'
        values: 600x19 1200x20
    alert_rule_test:
      - {alertname: SluiceReviewBacklogLarge, eval_time: 34m, exp_alerts: []}
      - alertname: SluiceReviewBacklogLarge
        eval_time: 36m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice}
            exp_annotations:
              summary: 1200 answers wait for a reviewer.
              runbook: docs/monitoring.md#sluicereviewbackloglarge

  - name: an old backlog, until it is cleared
    interval: 1m
    input_series:
      - series: 'sluice_review_oldest_age_seconds{job="sluice", instance="a"}'
        values: 86000+60x29 0x5
    alert_rule_test:
      - {alertname: SluiceReviewBacklogOld, eval_time: 20m, exp_alerts: []}
      - alertname: SluiceReviewBacklogOld
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice}
            exp_annotations:
              summary: An answer has waited over a day for a reviewer.
              runbook: docs/monitoring.md#sluicereviewbacklogold
      - {alertname: SluiceReviewBacklogOld, eval_time: 31m, exp_alerts: []}

  - name: a regression, once for all instances, until its recovery
    interval: 1m
    input_series:
      - series: 'sluice_regression_open{job="sluice", instance="a", model="m", prompt_version="v9", schema_name="note", schema_version="v1", rate="schema_valid_rate"}'
        values: _ _ 1 1 1 stale
      - series: 'sluice_regression_open{job="sluice", instance="b", model="m", prompt_version="v9", schema_name="note", schema_version="v1", rate="schema_valid_rate"}'
        values: _ _ 1 1 1 stale
    alert_rule_test:
      - {alertname: SluiceQualityRegression, eval_time: 1m, exp_alerts: []}
      - alertname: SluiceQualityRegression
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice, model: m, prompt_version: v9, schema_name: note, schema_version: v1, rate: schema_valid_rate}
            exp_annotations:
              summary: schema_valid_rate has worsened for note:v1.
              runbook: docs/monitoring.md#sluicequalityregression
      - {alertname: SluiceQualityRegression, eval_time: 6m, exp_alerts: []}

  - name: a low budget, which only the instance that makes the calls knows
    interval: 1m
    input_series:
      - series: 'sluice_repair_budget_tokens{job="sluice", instance="a"}'
        values: 1000x30
      - series: 'sluice_repair_budget_left_tokens{job="sluice", instance="a"}'
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: 'sluice_repair_budget_tokens{job="sluice", instance="b"}'
        values: 1000x30
      - series: 'sluice_repair_budget_left_tokens{job="sluice", instance="b"}'
        values: 150x9 50x9 1000
    alert_rule_test:
      - {alertname: SluiceRepairBudgetLow, eval_time: 14m, exp_alerts: []}
      - alertname: SluiceRepairBudgetLow
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice}
            exp_annotations:
              summary: Under a tenth of today's tokens for repairs is left.
              runbook: docs/monitoring.md#sluicerepairbudgetlow
      - {alertname: SluiceRepairBudgetLow, eval_time: 20m, exp_alerts: []}

  - name: a broken contract, but not one that is mended at once
    interval: 1m
    input_series:
      - series: 'sluice_contract_reload_faults{job="sluice", instance="a"}'
        values: 0 0 2x10
      - series: 'sluice_contract_reload_faults{job="sluice", instance="b"}'
        values: 0 1 0x10
    alert_rule_test:
      - {alertname: SluiceContractReloadFailed, eval_time: 3m, exp_alerts: []}
      - alertname: SluiceContractReloadFailed
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice, instance: a}
            exp_annotations:
              summary: a cannot load its changed contracts, and keeps the last good ones.
              runbook: docs/monitoring.md#sluicecontractreloadfailed

  - name: records that wait for the registry
    interval: 1m
    input_series:
      - series: 'sluice_registry_wait_seconds{job="sluice", instance="a"}'
        values: 0+60x10
    alert_rule_test:
      - {alertname: SluiceRegistryWait, eval_time: 4m, exp_alerts: []}
      - alertname: SluiceRegistryWait
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice, instance: a}
            exp_annotations:
              summary: Records at a wait for the schema registry.
              runbook: docs/monitoring.md#sluiceregistrywait

  - name: an alert that the webhook did not take
    interval: 1m
    input_series:
      - series: 'sluice_webhook_alerts_total{job="sluice", instance="a", result="failed"}'
        values: 0x4 1x40
      - series: 'sluice_webhook_alerts_total{job="sluice", instance="a", result="delivered"}'
        values: 0+1x45
    alert_rule_test:
      - {alertname: SluiceWebhookFailing, eval_time: 4m, exp_alerts: []}
      - alertname: SluiceWebhookFailing
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice}
            exp_annotations:
              summary: The webhook did not take a quality alert.
              runbook: docs/monitoring.md#sluicewebhookfailing
      - {alertname: SluiceWebhookFailing, eval_time: 40m, exp_alerts: []}
