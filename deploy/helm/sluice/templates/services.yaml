apiVersion: v1
kind: Service
metadata:
  name: {{ include "sluice.name" . }}
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  selector: {{- include "sluice.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
# Names each pod, ready or not, so that Prometheus can scrape them one by one.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "sluice.name" . }}-pods
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "sluice.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
