# From this folder: docker compose up -d
# For HTTPS, put CROWNFIRE_DOMAIN=your.name and COMPOSE_PROFILES=https in .env first.
name: crownfire

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE: ${BASE:-debian:bookworm-slim}
    restart: unless-stopped
    ports:
      - "${CROWNFIRE_PORT:-8448}:${CROWNFIRE_PORT:-8448}/udp"
      # With a domain, browsers must come through Caddy, so that nobody else can claim an address.
      - "${CROWNFIRE_DOMAIN:+127.0.0.1:}${CROWNFIRE_PORT:-8448}:${CROWNFIRE_PORT:-8448}/tcp"
      - "127.0.0.1:${CROWNFIRE_HTTP_PORT:-8449}:${CROWNFIRE_HTTP_PORT:-8449}"
    # A name with no value is passed on from the shell, or from a .env file in this folder.
    environment:
      - CROWNFIRE_PORT
      - CROWNFIRE_HTTP_PORT
      - CROWNFIRE_PUBLIC_URL=${CROWNFIRE_PUBLIC_URL:-${CROWNFIRE_DOMAIN:+https://${CROWNFIRE_DOMAIN}/}}
      - CROWNFIRE_PUBLIC_ADDRESS
      # The ranges from which Docker and Podman number their networks.
      - CROWNFIRE_TRUSTED_PROXY=${CROWNFIRE_TRUSTED_PROXY:-${CROWNFIRE_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}}
      - CROWNFIRE_ADMIN
      - CROWNFIRE_PASSWORD
      - CROWNFIRE_MODE
      - CROWNFIRE_LEVEL
      - CROWNFIRE_SEED
      - CROWNFIRE_START_WAVE
      - CROWNFIRE_LIVES
      - CROWNFIRE_ROOM_SIZE
      - CROWNFIRE_MAX_CLIENTS
      - CROWNFIRE_DATABASE
      - CROWNFIRE_STORAGE_MIB
      - CROWNFIRE_LOG_FORMAT
      - CROWNFIRE_CONFIG
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # which rotates its files

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      - CROWNFIRE_DOMAIN=${CROWNFIRE_DOMAIN:-localhost}
      - CROWNFIRE_PORT=${CROWNFIRE_PORT:-8448}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # the certificates
    logging:
      driver: local

volumes:
  data:
  caddy:
