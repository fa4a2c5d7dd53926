# A whole platform with demo traffic, on this machine only. See docs/deploy.md.
name: sluice

services:
  kafka:
    image: apache/kafka:4.1.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:29093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:29092,CONTROLLER://:29093,HOST://:9092
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:29092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:29092"]
      interval: 10s
      timeout: 20s
      retries: 12

  schema-registry:
    image: confluentinc/cp-schema-registry:8.0.0
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      SCHEMA_REGISTRY_HOST_NAME: schema-registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:29092
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/8081"]
      interval: 5s
      retries: 24

  tokens:
    build: &image {context: ., dockerfile: deploy/Dockerfile}
    entrypoint: [bash, /make-tokens, /run/sluice]
    healthcheck: {disable: true}
    volumes: ["tokens:/run/sluice", "./deploy/compose/make-tokens:/make-tokens:ro"]

  sluice:
    build: *image
    command: [run, --demo, --config, /run/sluice/sluice.yaml]
    ports: ["127.0.0.1:8080:8080"]
    restart: on-failure
    mem_limit: 2g
    stop_grace_period: 45s
    depends_on:
      kafka: {condition: service_healthy}
      schema-registry: {condition: service_healthy}
      tokens: {condition: service_completed_successfully}
    environment:
      SLUICE_BOOTSTRAP_SERVERS: kafka:29092
      SLUICE_SCHEMA_REGISTRY_URL: http://schema-registry:8081
      SLUICE_CONTRACTS: /opt/sluice/schemas/contracts
    volumes: ["sluice:/var/lib/sluice", "tokens:/run/sluice:ro"]

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    depends_on:
      tokens: {condition: service_completed_successfully}
    volumes:
      - ./deploy/compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - tokens:/run/sluice:ro

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/sluice.json
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro

volumes:
  kafka:
  sluice:
  tokens:
