# A whole site behind HTTPS: see docs/deployment.md. It needs a file `.env` beside it.
name: tablee

x-common: &common
  restart: unless-stopped
  logging: {driver: local}  # which rotates

x-tablee: &tablee
  <<: *common
  build: .
  init: true
  cap_drop: [ALL]
  volumes: [data:/data]
  healthcheck: {disable: true}  # the web's covers the workers and the schedule
  environment:
    DATABASE_URL: postgres://tablee@postgres/tablee
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis/0
    TABLEE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}
    TABLEE_HTTPS_ONLY: "true"
    # Docker's own networks. The web's port is not published, so only the proxy comes from them.
    TABLEE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    TABLEE_LOG_LEVEL: ${TABLEE_LOG_LEVEL:-info}
    EMAIL_URL: ${EMAIL_URL:-}
    TABLEE_EMAIL_FROM: ${TABLEE_EMAIL_FROM:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *tablee
    command: tablee migrate --no-input
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *tablee
    command: tablee serve --host 0.0.0.0 --workers ${WEB_PROCESSES:-2}
    healthcheck: {start_period: 60s}  # the image's own
    networks: [default, front]

  tables:
    <<: *tablee
    command: celery -A config worker --pool=threads --queues=tables

  tournaments:
    <<: *tablee
    command: celery -A config worker --pool=threads --queues=tournaments

  slow-jobs:
    <<: *tablee
    command: celery -A config worker --pool=threads --queues=imports,prints

  beat:
    <<: *tablee
    command: celery -A config beat

  postgres:
    <<: *common
    image: postgres:17
    # The last two keep statements and rows, which may hold a hand, out of its log.
    command: -c max_connections=300 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tablee]
      interval: 5s
      start_period: 60s

  redis:
    <<: *common
    image: redis:7
    command: [redis-server, --save, ""]  # nothing in it needs to last
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    <<: *common
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in .env}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    networks: [front]
    depends_on: [web]

networks:
  front:

volumes:
  data:
  postgres:
  certificates:
