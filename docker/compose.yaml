# From this folder: docker compose up -d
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
      - "127.0.0.1:${CROWNFIRE_HTTP_PORT:-8449}:${CROWNFIRE_HTTP_PORT:-8449}"
    # A name with no value is passed on from the shell, or from a .env file in this folder.
    environment:
      - CROWNFIRE_PORT
      - CROWNFIRE_HTTP_PORT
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

volumes:
  data:
