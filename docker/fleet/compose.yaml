# Two servers with one leaderboard, and Prometheus. From this folder:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env && docker compose up -d
name: crownfire-fleet

x-server: &server
  build:
    context: ../..
    dockerfile: docker/Dockerfile
    args:
      BASE: ${BASE:-debian:bookworm-slim}
  restart: unless-stopped
  depends_on:
    postgres: {condition: service_healthy}
  environment:
    CROWNFIRE_DATABASE: postgres://crownfire@postgres/crownfire
    PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env} # apart, so that it needs no escaping
    CROWNFIRE_LOG_FORMAT: json
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

services:
  one:
    <<: *server
    ports: ["8448:8448/udp", "8448:8448/tcp", "127.0.0.1:8449:8449"]
    volumes: ["one:/data"]

  two:
    <<: *server
    ports: ["8450:8448/udp", "8450:8448/tcp", "127.0.0.1:8451:8449"]
    volumes: ["two:/data"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: crownfire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=crownfire]
      interval: 5s
      retries: 12
    volumes: ["postgres:/var/lib/postgresql/data"]

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

volumes:
  one:
  two:
  postgres:
  prometheus:
