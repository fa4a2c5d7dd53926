{{/* Short enough for the labels that a StatefulSet derives from it. */}}
{{- define "sluice.name" -}}
{{- ternary .Release.Name (printf "%s-sluice" .Release.Name) (contains "sluice" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "sluice.labels" -}}
app.kubernetes.io/name: sluice
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sluice.prefix" -}}
{{- get .Values.settings "topics.prefix" | default (dig "topics" "prefix" "sluice" .Values.settings) -}}
{{- end }}
