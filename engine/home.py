"""Where the store, adapted models and caches live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    folder = Path(os.environ.get("HEARSAY_HOME") or user_data_path("hearsay", appauthor=False)).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def default_store() -> Path:
    return home() / "hearsay.duckdb"
