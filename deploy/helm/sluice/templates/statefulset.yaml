apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "sluice.name" . }}
  labels: {{- include "sluice.labels" . | nindent 4 }}
spec:
  serviceName: {{ include "sluice.name" . }}-pods
  podManagementPolicy: Parallel
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "sluice.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "sluice.labels" . | nindent 8 }}
      annotations:
        checksum/settings: {{ toYaml .Values.settings | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- with .Values.serviceAccountName }}
      serviceAccountName: {{ . | quote }}
      {{- end }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "sluice.labels" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sluice
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion | toString) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [run, --config, /etc/sluice/settings/sluice.yaml]
          env:
            - {name: SLUICE_HTTP_HOST, value: 0.0.0.0}
            - {name: SLUICE_HTTP_PORT, value: "8080"}
            - {name: SLUICE_DATA_DIR, value: /var/lib/sluice/data}
            # A pod that comes back under its name takes its own partitions again, with their state.
            - name: SLUICE_KAFKA_MAIN_CONSUMER_GROUP_INSTANCE_ID
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            {{- range $name, $value := .Values.env }}
            - {name: {{ $name | quote }}, value: {{ $value | quote }}}
            {{- end }}
          {{- with .Values.secrets }}
          envFrom:
            {{- range . }}
            - secretRef: {name: {{ . | quote }}}
            {{- end }}
          {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/sluice}
            - {name: tmp, mountPath: /tmp}
            - {name: settings, mountPath: /etc/sluice/settings, readOnly: true}
            {{- range $index, $contract := .Values.contracts }}
            - {name: contract-{{ $index }}, mountPath: {{ printf "/etc/sluice/contracts/%s" $contract.name | quote }}, readOnly: true}
            {{- end }}
            {{- range $index, $secret := .Values.secretFiles }}
            - {name: secret-{{ $index }}, mountPath: {{ printf "/etc/sluice/secrets/%s" $secret | quote }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: settings, configMap: {name: {{ include "sluice.name" . }}}}
        {{- range $index, $contract := .Values.contracts }}
        - {name: contract-{{ $index }}, configMap: {name: {{ $contract.configMap | quote }}}}
        {{- end }}
        {{- range $index, $secret := .Values.secretFiles }}
        - {name: secret-{{ $index }}, secret: {secretName: {{ $secret | quote }}}}
        {{- end }}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests: {storage: {{ .Values.persistence.size }}}
