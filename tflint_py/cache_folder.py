"""Where results that only save time are kept."""

import os
import sys


def cache_folder() -> str:
    """TFLINT_PY_CACHE_DIR, else our folder in the platform's user cache. It may not exist yet."""
    if chosen := os.environ.get("TFLINT_PY_CACHE_DIR"):
        return chosen
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Caches")
    else:
        base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(base, "tflint-py")
