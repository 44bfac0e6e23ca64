# Part of ../compose.yaml, which is the one to run.

# The one driver that both Docker and Podman have, and that keeps a log from filling the disk.
x-logging: &logging
  driver: json-file
  options: {max-size: 50m}

services:
  server:
    build:
      context: ../..
      dockerfile: docker/Dockerfile
      args:
        BASE: ${BASE:-debian:bookworm-slim}
    restart: unless-stopped
    stop_grace_period: 90s # for a drain, or a slow database
    ports:
      - "${CROWNFIRE_BIND:-}:${CROWNFIRE_PORT:-8448}:${CROWNFIRE_PORT:-8448}/udp"
      # With a domain, browsers must come through Caddy, so that nobody else can claim an address.
      - "${CROWNFIRE_WEB_BIND:-${CROWNFIRE_BIND:-${CROWNFIRE_DOMAIN:+127.0.0.1}}}:${CROWNFIRE_PORT:-8448}:${CROWNFIRE_PORT:-8448}/tcp"
      - "127.0.0.1:${UNUSED_HTTP_PORT:-${CROWNFIRE_HTTP_PORT:-8449}}:${UNUSED_HTTP_PORT:-${CROWNFIRE_HTTP_PORT:-8449}}"
    # All of it, so that the server can warn of a misspelt name.
    env_file: [{path: ../.env, required: false}]
    environment:
      CROWNFIRE_HTTP_PORT: ${CROWNFIRE_HTTP_PORT:-8449}
      CROWNFIRE_PUBLIC_URL: ${CROWNFIRE_PUBLIC_URL:-${CROWNFIRE_DOMAIN:+https://${CROWNFIRE_DOMAIN}/}}
      # The ranges from which Docker and Podman number their networks.
      CROWNFIRE_TRUSTED_PROXY: ${CROWNFIRE_TRUSTED_PROXY:-${CROWNFIRE_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}}
      CROWNFIRE_DRAIN_SECONDS: ${CROWNFIRE_DRAIN_SECONDS:-60}
      # These describe the host, and would be wrong inside the container.
      CROWNFIRE_DOMAIN: ""
      CROWNFIRE_BIND: ""
      CROWNFIRE_WEB_BIND: ""
      CROWNFIRE_HTTP_BIND: 0.0.0.0
      CROWNFIRE_DATA: /data
      # With no value, these may also come from the shell.
      CROWNFIRE_NAME:
      CROWNFIRE_MOTD:
      CROWNFIRE_PORT:
      CROWNFIRE_WEB_PORT:
      CROWNFIRE_PUBLIC_ADDRESS:
      CROWNFIRE_FLEET_ADDRESS:
      CROWNFIRE_RELAY_ADDRESS:
      CROWNFIRE_ADMIN:
      CROWNFIRE_PASSWORD:
      CROWNFIRE_PASSWORD_FILE:
      CROWNFIRE_BLOCKED_WORDS:
      CROWNFIRE_MIN_PROTOCOL:
      CROWNFIRE_MODE:
      CROWNFIRE_LEVEL:
      CROWNFIRE_SEED:
      CROWNFIRE_RANK_RANDOM_SEEDS:
      CROWNFIRE_CONTINUE_CAMPAIGN:
      CROWNFIRE_START_WAVE:
      CROWNFIRE_LIVES:
      CROWNFIRE_ROOM_SIZE:
      CROWNFIRE_MAX_CLIENTS:
      CROWNFIRE_DATABASE:
      CROWNFIRE_DATABASE_FILE:
      PGPASSWORD:
      CROWNFIRE_STORAGE_MIB:
      CROWNFIRE_SAVE_SECONDS:
      CROWNFIRE_BACKUP_HOURS:
      CROWNFIRE_BACKUP_KEEP:
      CROWNFIRE_LOG_FORMAT:
      CROWNFIRE_CONFIG:
      CROWNFIRE_WATCH:
      CROWNFIRE_START_AT:
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

  caddy:
    profiles: [https]
    image: docker.io/library/caddy:2
    restart: unless-stopped
    ports: ["${CROWNFIRE_BIND:-}:80:80", "${CROWNFIRE_BIND:-}:443:443"]
    environment:
      CROWNFIRE_DOMAIN: ${CROWNFIRE_DOMAIN:-localhost}
      CROWNFIRE_PORT: ${CROWNFIRE_PORT:-8448}
    volumes:
      - ../Caddyfile:/etc/caddy/Caddyfile:ro,z
      - caddy:/data # the certificates
    logging: *logging

volumes:
  data:
  caddy:
