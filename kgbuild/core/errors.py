"""The errors that kgbuild raises. Each message names the cause and, where there is one, the fix."""


class KgbuildError(Exception):
    """A problem with the data or the store. The command line exits with 1."""


class UsageError(KgbuildError):
    """A wrong argument. The command line exits with 2."""


class ReadError(KgbuildError):
    """A file that cannot be read."""


class NoPageError(ReadError):
    """An image that shows no page of text."""


class NoOcrError(ReadError):
    """A scan, where OCR is not installed or cannot start."""


class StoreError(KgbuildError):
    """A store that is missing, busy or of another format."""


class QueryError(KgbuildError):
    """A query that does not parse or cannot be run."""
