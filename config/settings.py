"""Settings. `docs/hosting/settings.md` describes the environment variables."""

import hashlib
import logging
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from config import environment, logs
from games import registry
from tournaments.common import data_folder, limits
from tournaments.workers.child_process import (
    BOTS_QUEUE,
    IMPORTS_QUEUE,
    LEAGUES_QUEUE,
    REMINDERS_QUEUE,
    SEATING_QUEUE,
)

SOURCE = Path(__file__).resolve().parent.parent

DATA_FOLDER = data_folder.locate(environment.text("ROUNDHOUSE_DATA"))
REDIS_URL = environment.redis_url()
_public = environment.public_url()
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public else ""

# Set by `serve --demo`. Only then is this computer offered the demo's sign-in.
DEMO = False
DEBUG = environment.flag("ROUNDHOUSE_DEBUG")
# Lazy, so that commands which need no database leave no files behind.
SECRET_KEY = environment.text("SECRET_KEY") or SimpleLazyObject(
    lambda: data_folder.secret_key(DATA_FOLDER)
)

# `serve --lan` adds this computer's addresses; see frontend/common/network.py.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.items("ALLOWED_HOSTS")]
if "*" in ALLOWED_HOSTS:
    raise ImproperlyConfigured("ALLOWED_HOSTS may not be *. List the server's names instead.")
# Whose X-Forwarded-For and X-Forwarded-Proto the web server believes.
TRUSTED_PROXIES = environment.trusted_proxies()
# Browsers ignore this header over a hall's plain HTTP, and complain about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
if _public:
    ALLOWED_HOSTS.append(str(_public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if _public and _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, _public.netloc
    # Monitors and scripts beside the server reach it directly.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^api/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading. Both would bind a club's other sites,
    # for years, so they are for the domain's owner to choose, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

globals().update(environment.email(_public))
# Where a club's chat may be besides the internet, and whether it may redirect a post.
WEBHOOK_NETWORKS = environment.networks("WEBHOOK_NETWORKS")
WEBHOOK_REDIRECTS = environment.flag("WEBHOOK_REDIRECTS")

GAME_APPS = [each.app for each in registry.PACKAGES.values()]
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "servestatic",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "tournaments",
    "frontend",
    *GAME_APPS,
    "config",
]

MIDDLEWARE = [
    "frontend.common.headers.strict_headers",
    "django.middleware.security.SecurityMiddleware",
    "frontend.common.static_files.static_files",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.common.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
FORM_RENDERER = "frontend.common.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "frontend.templatetags.figures",
                "frontend.templatetags.roundhouse",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]


def _database() -> dict[str, Any]:
    return environment.postgresql() or {
        "ENGINE": "config.sqlite",
        "NAME": DATA_FOLDER / "roundhouse.sqlite3",
        "OPTIONS": {
            # Writers queue at BEGIN, and a commit is on the disk before it is acknowledged.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Parsing a query costs more than answering it, and by default only 128 are kept.
            "cached_statements": 1024,
            # Without `fullfsync`, macOS leaves a commit in the drive's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
# Holds only the workers' signs of life, and which events are in a rush.
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
}
_REDIS_PATIENCE = {"socket_connect_timeout": 1, "socket_timeout": 5}
if REDIS_URL:
    # Redis keeps each database's keys apart, but publishes to the subscribers of all of them.
    _channels = f"roundhouse.{environment.redis_database(REDIS_URL)}."
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": _channels},
    }
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": "roundhouse",
        "OPTIONS": _REDIS_PATIENCE,
    }

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_REDIS_PATIENCE, "max_retries": 0}
else:
    CELERY_BROKER_TRANSPORT = "config.server.memory_broker:Transport"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A message that cannot be sent is not worth a wait: the sweep finds the work a second later.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# By default a task with a countdown, such as a bot's move, may start most of a second late.
CELERY_WORKER_TIMER_PRECISION = 0.02
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_ROUTES = {
    "tournaments.search_seating": {"queue": SEATING_QUEUE},
    "tournaments.plan_rotation": {"queue": SEATING_QUEUE},
    "tournaments.think_for_bot": {"queue": BOTS_QUEUE},
    "tournaments.recount_league": {"queue": LEAGUES_QUEUE},
    "tournaments.run_import": {"queue": IMPORTS_QUEUE},
    "tournaments.discard_holding": {"queue": IMPORTS_QUEUE},
    "tournaments.send_reminders": {"queue": REMINDERS_QUEUE},
    "tournaments.undo_import": {"queue": IMPORTS_QUEUE},
}

AUTH_USER_MODEL = "tournaments.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "tournaments.accounts.backends.AnyCaseBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# By name and address together: a whole hall may share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_CALLABLE = "tournaments.accounts.backends.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_VERBOSE = False

SESSION_ENGINE = "tournaments.accounts.sessions"
SESSION_COOKIE_NAME = "roundhouse_session"
SESSION_COOKIE_AGE = 180 * 24 * 3600
CSRF_COOKIE_NAME = "roundhouse_csrf"
CSRF_FAILURE_VIEW = "frontend.common.errors.stale_form"

BODY_BYTES = 2 * limits.FILE_BYTES + 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FILE_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.ENTRANTS + 100

LANGUAGE_CODE = "en"
# Each in its own words, for the switch.
LANGUAGES = [("en", "English"), ("zh-hant", "中文")]
LANGUAGE_COOKIE_NAME = "roundhouse_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [SOURCE / "frontend" / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True


def _fingerprint(apps: list[str]) -> str:
    digest = hashlib.sha256()
    for app in apps:
        for path in sorted(Path(str(files(app)), "static").rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


# The address changes with the content, so phones keep the files for good and never hold old ones.
STATIC_URL = f"/static/{_fingerprint(['frontend', *GAME_APPS])}/"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tournaments.api.authentication.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # The functions that views call decide who may do what, for pages and the API alike.
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsers.ExactJSONParser"],
    "DEFAULT_SCHEMA_CLASS": "tournaments.api.schema.Schema",
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Roundhouse",
    "DESCRIPTION": "Everything that the desk does. Send `Authorization: Token …`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": [],
}

_log_level = environment.log_level()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacted": {
            "()": "config.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"outages": {"()": "config.outage_log.OutageFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacted",
            "filters": ["outages"],
        }
    },
    # Libraries stop at INFO: below it they write out cookies, frames and templates' variables.
    "root": {"handlers": ["stderr"], "level": max(_log_level, logging.INFO)},
    "loggers": {
        **{own: {"level": _log_level} for own in ("config", "frontend", "tournaments")},
        # At INFO it notes each second's sweep.
        "celery": {"level": max(_log_level, logging.WARNING)},
        "django": {"handlers": [], "level": "NOTSET"},
        # A refusal or a mistyped address is the visitor's business, not the organiser's.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": [logs.without_traceback]},
    },
}
