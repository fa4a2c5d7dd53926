apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "sluice.name" . }}
  labels: {{- include "sluice.labels" . | nindent 4 }}
data:
  sluice.yaml: |
    {{- merge (deepCopy .Values.settings) (dict "contracts" "/etc/sluice/contracts") | toYaml | nindent 4 }}
