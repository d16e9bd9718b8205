"""How the site is reached, and what it sends out: mails and logs."""

import environ

from config import mail

env = environ.Env()

DEBUG = env.bool("TABLEE_DEBUG", default=False)
# `serve` widens both when it listens on the network.
LISTEN_HOST = "127.0.0.1"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("TABLEE_ALLOWED_HOSTS", default=[])]

PUBLIC_URL = mail.public_url(env.str("TABLEE_PUBLIC_URL", default=""))
SENDS_EMAIL = bool(env.str("EMAIL_URL", default=""))
if SENDS_EMAIL:
    vars().update(_server := mail.mail_server(env.str("EMAIL_URL")))
    DEFAULT_FROM_EMAIL = mail.sender(
        env.str("TABLEE_EMAIL_FROM", default=""), _server["EMAIL_HOST_USER"] or ""
    )
EMAIL_TIMEOUT = 10

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"no_health": {"()": "config.logs.NotHealth"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["no_health"]},
        "axes": {"level": "ERROR"},  # a typo is no warning
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # its 400 says enough
    },
}
