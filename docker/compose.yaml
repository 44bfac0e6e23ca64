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
    # A name with no value is passed on from the shell, or from a .env file in this folder.
    environment:
      - CROWNFIRE_PORT
      - CROWNFIRE_MODE
      - CROWNFIRE_LEVEL
      - CROWNFIRE_SEED
      - CROWNFIRE_START_WAVE
      - CROWNFIRE_LIVES
      - CROWNFIRE_ROOM_SIZE
      - CROWNFIRE_MAX_CLIENTS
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
