# normapp on one server, behind a TLS proxy. docs/deployment.md explains it.
name: normapp

x-normapp: &normapp
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  # Jobs are safe against a kill, and start again.
  stop_grace_period: 3s
  environment:
    NORMAPP_URL: ${NORMAPP_URL:?Set it in deploy/.env, such as https://norm.example.org}
    NORMAPP_TIME_ZONE: ${NORMAPP_TIME_ZONE:-UTC}
    NORMAPP_LOG_LEVEL: INFO
    DATABASE_URL: postgresql://normapp:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/normapp
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    upgrade: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  upgrade:
    <<: *normapp
    command: [upgrade]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  web:
    <<: *normapp
    command: [web, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health/")
  suggestions:
    <<: *normapp
    command: [worker, --queue, suggestions]
  files:
    <<: *normapp
    command: [worker, --queue, files]
  training:
    <<: *normapp
    command: [worker, --queue, training]
  scheduler:
    <<: *normapp
    command: [scheduler]

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      NORMAPP_URL: ${NORMAPP_URL}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: normapp
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    # Its log would quote corpus text in failed statements.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, normapp]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database does not.
    command: [redis-server, --save, ""]

volumes:
  data:
  database:
  certificates:
