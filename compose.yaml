# A cluster on one machine. docs/hosting/server.md says what to put in .env.
name: roundhouse

x-roundhouse: &roundhouse
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://roundhouse:${POSTGRES_PASSWORD:?Set it in .env}@postgres/roundhouse
    REDIS_URL: redis://redis
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    ROUNDHOUSE_URL: ${ROUNDHOUSE_URL:?Set it in .env}
    # Docker's own networks. Only the proxy has a port that anything else can reach.
    TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    ROUNDHOUSE_LOG_LEVEL: ${ROUNDHOUSE_LOG_LEVEL:-}
  volumes:
    - data:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  logging: &bounded-log
    driver: local

x-web: &web
  <<: *roundhouse
  # Each open page is a socket.
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 15s
    timeout: 10s
    start_period: 2m

services:
  web-1: *web
  web-2: *web

  worker:
    <<: *roundhouse
    command: [worker]

  proxy:
    image: caddy:2
    command: [sh, /etc/caddy/proxy]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      ROUNDHOUSE_URL: ${ROUNDHOUSE_URL:?Set it in .env}
      WEB_PROCESSES: web-1:8000 web-2:8000
    volumes:
      - ./deploy:/etc/caddy:ro
      - certificates:/data
    ulimits:
      nofile: 65536
    logging: *bounded-log

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: roundhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    # By default it logs the statement and the row of an error, private links included.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays shut while a new database is being set up.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, roundhouse]
      interval: 5s
      start_period: 1m
    logging: *bounded-log

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database cannot give again.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    logging: *bounded-log

volumes:
  certificates:
  data:
  postgres:
