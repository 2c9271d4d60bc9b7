# A shard with TLS and monitoring. Run ./make_secrets.sh once, and then `docker compose up --build`.
name: hearsay

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  restart: unless-stopped
  logging:
    driver: local

x-many-sockets: &many-sockets
  nofile: {soft: 65536, hard: 65536}

services:
  shard:
    <<: *locked-down
    image: hearsay
    build: ../..
    environment:
      HEARSAY_WORLD: /world
      HEARSAY_SECRET_FILE: /run/secrets/secret
      HEARSAY_AUDIENCE: ${AUDIENCE:-}
      HEARSAY_LOG_FORMAT: json
    secrets: [secret]
    volumes:
      - ${WORLD_FOLDER:-../../server/examples/village}:/world:ro
      - data:/var/lib/hearsay
    cpus: ${SHARD_CPUS:-2}
    mem_limit: ${SHARD_MEMORY:-2g}
    ulimits: *many-sockets
    stop_grace_period: 60s
    networks: [inside]

  # Bots are players, and stay in the saved world. So they run only with `--profile bots`.
  bots:
    <<: *locked-down
    profiles: [bots]
    image: hearsay
    pull_policy: never
    command: [bots, --connect, "shard:7777", --name, bot, --count, "${BOTS:-20}", --duration, 1h]
    environment:
      HEARSAY_SECRET_FILE: /run/secrets/secret
      HEARSAY_AUDIENCE: ${AUDIENCE:-}
    secrets: [secret]
    healthcheck: {disable: true}
    depends_on:
      shard: {condition: service_healthy}
    ulimits: *many-sockets
    networks: [inside]

  proxy:
    <<: *locked-down
    image: haproxy:2.6-alpine
    environment:
      SHARD_TCP: shard:7777
      SHARD_HTTP: shard:7780
    secrets: [tls.crt, tls.key]
    volumes:
      - ../proxy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:7443:7443
      - ${PUBLISH_ON:-127.0.0.1}:8443:8443
    depends_on: [shard]
    ulimits: *many-sockets
    networks: [inside, outside]

  prometheus:
    <<: *locked-down
    image: prom/prometheus:v3.5.0
    volumes:
      - ../monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    networks: [inside, outside]

  grafana:
    <<: *locked-down
    image: grafana/grafana:11.6.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana_password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/hearsay.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_LOG_MODE: console
    secrets: [grafana_password]
    volumes:
      - ../monitoring/grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ../monitoring/grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
    networks: [outside]

networks:
  inside: {internal: true}
  outside: {}

volumes:
  data: {}
  prometheus: {}
  grafana: {}

secrets:
  secret: {file: secrets/secret}
  grafana_password: {file: secrets/grafana_password}
  tls.crt: {file: secrets/tls.crt}
  tls.key: {file: secrets/tls.key}
