"""The errors that kg raises. Each message says where, what and how to repair it."""

from kg.passwords import without_passwords


class KgError(Exception):
    """The root of every error that a user can repair. Its message shows no password."""

    def __init__(self, message: str) -> None:
        super().__init__(without_passwords(message))


class InputError(KgError):
    """A file, a URL or an option cannot be used."""


class NoRowsError(InputError):
    """A file has none of the rows that its reader wants: it is empty, or of another kind."""


class NotFoundError(KgError):
    """The graph has no source, relation or term of that name."""


class DatabaseError(KgError):
    """The database cannot be opened or written."""


class QueryError(KgError):
    """A Cypher query is refused, or fails in the engine."""


class OutOfMemoryError(QueryError):
    """A query needs more memory than the embedded engine may take."""

    @classmethod
    def over(cls, limit: int) -> OutOfMemoryError:
        return cls(
            f"The query needs more than {limit / 2**30:.3g} GB; "
            "narrow it, or allow more in KG_MEMORY_GB."
        )


def check_text(*values: object) -> None:
    """Refuse undecodable bytes from a command line, which Python keeps as lone surrogates."""
    for value in values:
        try:
            if isinstance(value, str):
                value.encode()
        except UnicodeEncodeError as error:
            near = error.object[max(error.start - 30, 0) : error.start + 30]
            raise InputError(
                f"{near!r} is not UTF-8 text; set the terminal to UTF-8, or rename the file."
            ) from None
