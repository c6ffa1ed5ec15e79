"""Prints users' text safely, and reports failures in one line."""

import unicodedata

import click

_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def escape_controls(text: str) -> str:
    """Spells out what a terminal would act on: escape codes, line breaks and changes of direction."""
    if text.isprintable():
        return text
    return "".join(
        character.encode("unicode_escape").decode()
        if unicodedata.category(character) in _UNPRINTABLE or unicodedata.bidirectional(character) in _REORDERING
        else character
        for character in text
    )


class Failure(click.ClickException):
    def __init__(self, text: str) -> None:
        super().__init__(escape_controls(text))


class BadInput(Failure):
    exit_code = 2
