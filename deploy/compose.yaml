# Two nodes, on ports 8080 and 8081 of this machine, and their PostgreSQL. See docs/operations.md.
name: veni

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    VENI_DATABASE_URL: postgresql://veni:${POSTGRES_PASSWORD:?}@postgres:5432/veni
    VENI_ENCRYPTION_KEY: ${VENI_ENCRYPTION_KEY:?make one with openssl rand -base64 32}
    VENI_ADMIN_TOKEN: ${VENI_ADMIN_TOKEN:?make one with openssl rand -hex 24}
    VENI_METRICS_TOKEN: ${VENI_METRICS_TOKEN:-}
    VENI_PUBLIC_URL: ${VENI_PUBLIC_URL:-http://localhost:8080}
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  # A stop waits for requests and for the attempts in flight.
  stop_grace_period: 90s
  cap_drop: [ALL]

services:
  node-1:
    <<: *node
    ports: ["127.0.0.1:8080:8080"]

  node-2:
    <<: *node
    ports: ["127.0.0.1:8081:8080"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: veni
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, veni]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
