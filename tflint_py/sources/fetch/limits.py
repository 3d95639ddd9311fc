"""Why a fetch fails, and the limits on what it may take."""

MB = 2**20

MAX_ANSWER_BYTES = 16 * MB  # A registry's JSON, a page that names a source, or a repository's list of refs.
MAX_ARCHIVE_BYTES = 200 * MB
MAX_PACKAGE_BYTES = 500 * MB
MAX_PACKAGE_ENTRIES = 50_000
MAX_CLONE_BYTES = 1024 * MB  # The files and git's objects together.
MAX_SECONDS = 600.0  # For one download or git command.
HTTP_SILENCE_SECONDS = 15.0
GIT_SILENCE_SECONDS = 30.0
RETRY_PAUSES = (0.5, 1.0)  # In seconds, after a 429 or 5xx.


class FetchError(Exception):
    """The message is one line for the user, and holds no secret."""


class TimedOut(FetchError):
    pass


def check_package(size: int, entries: int = 0) -> None:
    if size > MAX_PACKAGE_BYTES:
        raise FetchError(f"the package is too large: over {MAX_PACKAGE_BYTES // MB} MB unpacked")
    if entries > MAX_PACKAGE_ENTRIES:
        raise FetchError(f"the package is too large: over {MAX_PACKAGE_ENTRIES:,} files")
