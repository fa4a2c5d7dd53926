# Build deploy/Dockerfile, and push it where your cluster can pull it.
image:
  repository: sluice
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# More replicas times threads than topics.partitions adds little.
replicas: 2

# Any of docs/settings.md, except secrets. The chart itself sets http.host, http.port and data_dir.
settings:
  bootstrap_servers: kafka:9092
  # A changed ConfigMap reaches the pods up to a minute or two apart.
  contract_grace: 2m

# Secrets whose keys are variables, such as SLUICE_ACCESS_TOKENS and SLUICE_REPAIR_API_KEY.
# Until there are tokens or a proxy, the API, the console and /metrics answer nobody.
secrets: []

# Secrets that are mounted as files under /etc/sluice/secrets/<name>, such as trust stores.
secretFiles: []

# A ConfigMap for each contract: kubectl create configmap code-review --from-file=contracts/code_review
# For contracts from a Schema Registry, make this [] and set settings.contracts to registry.
contracts:
  - name: code_review
    configMap: code-review

persistence:
  size: 20Gi
  storageClass: ""

resources:
  requests: {cpu: "1", memory: 2Gi}
  limits: {memory: 2Gi}

maxUnavailable: 1

# Needs KEDA.
autoscaling:
  enabled: false
  maxReplicas: 4
  lagThreshold: 10000
  # A TriggerAuthentication, for a cluster with SASL or TLS.
  authenticationRef: ""

# Further variables, such as JAVA_OPTS, which replaces the image's -XX:MaxRAMPercentage=50.
env: {}

serviceAccountName: ""
podAnnotations: {}
nodeSelector: {}
tolerations: []
