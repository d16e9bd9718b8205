"""The product's settings, on a throwaway data folder whatever the environment says."""

import atexit
import os
import shutil
import tempfile

os.environ["TABLEE_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="tablee-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "TABLEE_DEBUG", "TABLEE_ALLOWED_HOSTS"):
    os.environ.pop(_name, None)
for _name in ("EMAIL_URL", "TABLEE_EMAIL_FROM", "TABLEE_PUBLIC_URL"):
    os.environ.pop(_name, None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, so that threads lock it as they do in the product.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
