"""Where the project's own files are, and the folder that holds all of a site's state."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

# A wheel carries templates, static files and translations inside this package.
_HERE = Path(__file__).resolve().parent
ASSETS_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent


def data_folder() -> Path:
    chosen = os.environ.get("TABLEE_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("tablee", False)


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Only its owner may read it."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Whole or absent, and made once: processes that start together must agree on it.
        with FileLock(folder / "secret-key.lock"):
            if not path.exists():
                draft = folder / "secret-key.draft"
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
                draft.replace(path)
    return path.read_text(encoding="utf-8").strip()
