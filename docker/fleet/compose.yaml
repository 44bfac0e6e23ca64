# A fleet of two servers, with PostgreSQL and Prometheus. From this folder:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   echo "PUBLIC_HOST=game.example.org" >> .env && docker compose up -d
# Without PUBLIC_HOST the two share their boards and bans, but not their rooms.
name: crownfire-fleet

x-logging: &logging
  driver: json-file
  options: {max-size: 50m}

x-settings: &settings
  CROWNFIRE_DATABASE: postgres://crownfire@postgres/crownfire
  PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env} # apart, so that it needs no escaping
  CROWNFIRE_FLEET_ADDRESS: ${PUBLIC_HOST:+${PUBLIC_HOST}:8448}
  CROWNFIRE_PUBLIC_URL: ${CROWNFIRE_PUBLIC_URL:-${PUBLIC_HOST:+http://${PUBLIC_HOST}:8448/}}
  CROWNFIRE_DRAIN_SECONDS: 60
  CROWNFIRE_LOG_FORMAT: ${CROWNFIRE_LOG_FORMAT:-json}
  CROWNFIRE_BIND: "" # in .env it is the host's address, for the published ports

x-server: &server
  build:
    context: ../..
    dockerfile: docker/Dockerfile
    args:
      BASE: ${BASE:-debian:bookworm-slim}
  restart: unless-stopped
  # Not for its health, which Podman checks only under systemd. A server waits for it by itself.
  depends_on: [postgres]
  stop_grace_period: 90s
  env_file: [{path: .env, required: false}]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging

services:
  one:
    <<: *server
    environment:
      <<: *settings
      CROWNFIRE_PUBLIC_ADDRESS: ${PUBLIC_HOST:+${PUBLIC_HOST}:8448}
      CROWNFIRE_RELAY_ADDRESS: one
    ports:
      - "${CROWNFIRE_BIND:-}:8448:8448/udp"
      - "${CROWNFIRE_BIND:-}:8448:8448/tcp"
      - "127.0.0.1:8449:8449"
    volumes: ["one:/data"]

  two:
    <<: *server
    environment:
      <<: *settings
      CROWNFIRE_PUBLIC_ADDRESS: ${PUBLIC_HOST:+${PUBLIC_HOST}:8450}
      CROWNFIRE_RELAY_ADDRESS: two
      CROWNFIRE_BACKUP_HOURS: 0 # those of `one` hold the whole database
    ports:
      - "${CROWNFIRE_BIND:-}:8450:8448/udp"
      - "${CROWNFIRE_BIND:-}:8450:8448/tcp"
      - "127.0.0.1:8451:8449"
    volumes: ["two:/data"]

  postgres:
    image: docker.io/library/postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: crownfire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=crownfire]
      interval: 5s
      retries: 12
    volumes: ["postgres:/var/lib/postgresql/data"]
    logging: *logging

  prometheus:
    image: docker.io/prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro,z
      - ../monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro,z
      - prometheus:/prometheus
    logging: *logging

volumes:
  one:
  two:
  postgres:
  prometheus:
