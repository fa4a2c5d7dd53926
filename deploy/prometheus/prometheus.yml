# Scrapes a Sluice on this machine. See docs/monitoring.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # One job for each deployment, with a name that starts with "sluice".
  - job_name: sluice
    # List every instance, never a load balancer: each has counters of its own.
    static_configs:
      - targets: ["127.0.0.1:8080"]
    # With access.tokens set, this file holds a token of the role monitor:
    # authorization: {credentials_file: sluice.token}
