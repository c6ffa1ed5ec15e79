"""Defines the error that refuses a user's file, and helpers for its message."""

from collections.abc import Iterator
from contextlib import contextmanager


class UnusableFile(Exception):
    """A file that cannot be used. The message names the cause."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Puts `where` in front of the message of any `UnusableFile` raised within."""
    try:
        yield
    except UnusableFile as unusable:
        raise UnusableFile(f"{where}: {unusable}") from unusable


def about(where: str, cause: str) -> str:
    return f"{where}: {cause}" if where else cause


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
