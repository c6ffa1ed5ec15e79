"""These types say how a roster's rows and columns were understood, and how a GM corrects that."""

from typing import Annotated

from msgspec import Meta, Struct


class RosterChoices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the GM says of a roster. Whatever is left unsaid is worked out from its headings."""

    rules: str | None = None
    worksheet: str | None = None
    header_row: Annotated[int, Meta(ge=0)] | None = None
    """As a spreadsheet numbers it, or 0 if there are no headings."""
    columns: dict[str, str] = {}
    """By a column's letters, the `name` of the field that it holds. An empty name leaves it unread."""


class RosterField(Struct, frozen=True):
    name: str
    label: str


class RosterColumn(Struct, frozen=True):
    letters: str
    heading: str
    sample: str
    """Its first filled cell."""
    field: str
    """The `name` of what it is read as. It is empty if the column is not read."""


class RosterLayout(Struct, frozen=True):
    rules: str
    worksheets: tuple[str, ...]
    """A workbook's visible sheets, beginning with the one that is read."""
    header_row: int
    top_rows: tuple[tuple[int, str], ...]
    """The number and the first words of each row that could be the header."""
    columns: tuple[RosterColumn, ...]
    fields: tuple[RosterField, ...]
    """What a column can be read as."""
