"""The bodies of the HTTP API, which takes the host key as `Authorization: Bearer KEY`.

| Request | Body | Answer |
| --- | --- | --- |
| GET /api/examples | | a list of `Example` |
| GET /api/tables | | a list of `Listed` |
| POST /api/tables | `Source` | `Hosted` |
| POST /api/tables/ID/reopen | | `Hosted` |
| POST /api/tables/ID/encounters | `Source` | `Listed`: the table's next encounter |
| GET /api/tables/ID/log | | the current encounter's log |

The table's GM secret also serves for the last two, and any table's for none of the others.
A failure is a `Problem`.
"""

from typing import Literal

from msgspec import Struct


class Example(Struct, frozen=True):
    id: str
    title: str
    rules: str
    combatants: int


class Source(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An example's id, or the text of an encounter file."""

    example: str | None = None
    text: str | None = None
    format: Literal["toml", "json"] = "toml"


class Listed(Struct, frozen=True):
    id: str
    title: str
    rules: str
    created: str


class Hosted(Struct, frozen=True):
    """The GM's page is /t/ID#SECRET."""

    id: str
    title: str
    secret: str


class Problem(Struct, frozen=True):
    text: str
