{{- if .Values.autoscaling.enabled }}
{{- $servers := .Values.settings.bootstrap_servers }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ include "sluice.name" . }}
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  scaleTargetRef:
    kind: StatefulSet
    name: {{ include "sluice.name" . }}
  minReplicaCount: {{ .Values.replicas }}
  maxReplicaCount: {{ .Values.autoscaling.maxReplicas }}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ join "," $servers | quote }}
        consumerGroup: {{ include "sluice.prefix" . | quote }}
        topic: {{ printf "%s.raw" (include "sluice.prefix" .) | quote }}
        lagThreshold: {{ .Values.autoscaling.lagThreshold | int64 | quote }}
      {{- with .Values.autoscaling.authenticationRef }}
      authenticationRef:
        name: {{ . | quote }}
      {{- end }}
{{- end }}
