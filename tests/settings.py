"""The product's settings, on a throwaway data folder whatever the environment says."""

import atexit
import os
import shutil
import tempfile

from django.conf import global_settings

os.environ["TABLEE_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="tablee-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "TABLEE_DEBUG", "TABLEE_ALLOWED_HOSTS"):
    os.environ.pop(_name, None)
for _name in ("EMAIL_URL", "TABLEE_EMAIL_FROM", "TABLEE_PUBLIC_URL", "TABLEE_LIMIT_FACTOR"):
    os.environ.pop(_name, None)
for _name in ("TABLEE_TRUSTED_PROXIES", "TABLEE_LOG_LEVEL", "TABLEE_HTTPS_ONLY"):
    os.environ.pop(_name, None)

_database = os.environ.get("TABLEE_TEST_DATABASE") or "sqlite"
if _database not in ("sqlite", "postgresql"):
    raise SystemExit("TABLEE_TEST_DATABASE must be sqlite or postgresql.")
if _database == "postgresql":
    # conftest.py starts the server, and then gives its address.
    os.environ["DATABASE_URL"] = "postgres://tablee@%2Fnot-started/postgres"

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)  # the programs that tests start have databases of their own
if _database == "sqlite":
    # A file, so that threads lock it as they do in the product.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # a throwaway
STORAGES = global_settings.STORAGES  # plain names, and nothing to collect
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
