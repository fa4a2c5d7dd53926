{{- with regexFind `(?im)(^|[\s.])(tokens?|api[_-]key|\w*password|jaas\.config|webhook[_-]url):` (toYaml .Values.settings) }}
{{- fail (printf "settings has %s, and a ConfigMap is no place for a secret. Give it as a variable through `secrets`." (trimAll " \n.:" .)) }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "sluice.name" . }}
  labels: {{- include "sluice.labels" . | nindent 4 }}
data:
  sluice.yaml: |
    {{- merge (deepCopy .Values.settings) (dict "contracts" "/etc/sluice/contracts") | toYaml | nindent 4 }}
