apiVersion: 1
datasources:
  - name: Prometheus
    type: prometheus
    access: proxy
    # From Grafana's environment.
    url: $PROMETHEUS_URL
    jsonData:
      timeInterval: 15s
