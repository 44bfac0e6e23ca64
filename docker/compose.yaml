# From this folder: docker compose up -d
# Settings go in .env. For HTTPS, put CROWNFIRE_DOMAIN=your.name and COMPOSE_PROFILES=https there.
name: crownfire

# CROWNFIRE_HTTP_PORT is a port to publish or else "off", and Compose has no conditions. But it reads
# the .env of this directory if there is one, and only http-port-off/ exists. With the final slash,
# paths start from there even if it does not.
include:
  - path: services/compose.yaml
    project_directory: http-port-${CROWNFIRE_HTTP_PORT:-8449}/
