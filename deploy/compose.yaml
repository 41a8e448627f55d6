# docker compose -f deploy/compose.yaml up --build
name: tabletop-odds

x-image: &image
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped

x-replica: &replica
  <<: *image
  mem_limit: 2g
  # Chromium's own sandbox needs user namespaces, which Docker's default profile forbids.
  security_opt:
    - seccomp=unconfined
    - no-new-privileges=true

services:
  replica1:
    <<: *replica
    environment:
      PORT: "8511"

  replica2:
    <<: *replica
    environment:
      PORT: "8512"

  nginx:
    <<: *image
    command: [nginx, -e, stderr, -p, /tmp, -c, /app/deploy/nginx.conf]
    environment:
      PORT: "8080"
    ports:
      - ${LISTEN:-127.0.0.1:8080}:8080
    depends_on:
      replica1:
        condition: service_healthy
      replica2:
        condition: service_healthy
