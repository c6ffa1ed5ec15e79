"""These are the bodies of the lobby's HTTP API, which takes the host key as `Authorization: Bearer KEY`.

| Request | Body | Answer |
| --- | --- | --- |
| GET /api/examples | | a list of `Example` |
| GET /api/tables | | a list of `Listed` |
| POST /api/tables | `Source` | `Hosted` |
| GET /api/tables/ID/thumbnail | | `Thumbnail` |
| GET /api/lesson | | `Lesson` |
| POST /api/lesson | | `Hosted`, with the secret of the player's seat |
| POST /api/tables/ID/reopen | perhaps `Reopening` | `Hosted` |
| PUT, DELETE /api/tables/ID/archived | | `Listed` |
| DELETE /api/tables/ID | | `Listed`: what is gone |
| GET /api/tables/ID/examples | | a list of `Example`: those for its rules |
| POST /api/tables/ID/encounters | `Source` | `Listed`: the table's next encounter |
| GET /api/tables/ID/log | | the current encounter's log |

The table's GM secret also serves for the last three, and any table's for none of the others.
Any seat's secret serves for GET /api/tables/ID/seat, which answers `OwnSeat`.
The open invitation's secret serves for these alone:

| GET /api/tables/ID/invitation | | `Welcome` |
| POST /api/tables/ID/invitation | `Wish` | `Admission` |

A failure is a `Problem`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from counterturn_projections.wire.messages import Label
from counterturn_projections.wire.view import Door, Map, Named, SeatView, Tile


class SmallPawn(Struct, frozen=True, omit_defaults=True):
    """This is a combatant in a thumbnail. With no map it is `at` no tile."""

    name: str
    side: str
    icon: str | None = None
    at: Tile | None = None
    size: int = 1
    out: bool = False


class Thumbnail(Struct, frozen=True, omit_defaults=True):
    """A thumbnail is what the lobby draws of an encounter: the part of the map around the party, and who is there."""

    pawns: tuple[SmallPawn, ...]
    status: str
    """How far play has come, in a few words."""
    map: Map | None = None
    """It holds only what lies in the `window`."""
    doors: tuple[Door, ...] = ()
    window: tuple[int, int, int, int] | None = None
    """Its left, top, width and height, in tiles."""


class LessonHint(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """This is a piece of advice for a newcomer. It shows while all of its conditions hold, until it is followed."""

    id: str
    title: str
    text: str
    offers: str | None = None
    """The `do` of an option that the player must be able to take. The hint points at its button."""
    unless: str | None = None
    """The `do` of an option that the player must not be able to take."""
    prompt: str | None = None
    """The kind of prompt that the player must be asked. With none, it must be their turn."""
    after: str | None = None
    """The hint that must have been shown before."""


class Lesson(Struct, frozen=True):
    """The lesson is a newcomer's first fight. Of the hints that fit a moment, the first shows."""

    title: str
    rules: str
    thumbnail: Thumbnail
    hints: tuple[LessonHint, ...]
    next_example: str
    """The id of the example to offer afterwards."""


class Example(Struct, frozen=True):
    id: str
    title: str
    rules: str
    combatants: int
    no_map: bool = False
    follows: str = ""
    """The published game that its rules follow."""
    thumbnail: Thumbnail | None = None


class Source(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An example's id, or the text of an encounter file."""

    example: str | None = None
    text: str | None = None
    format: Literal["toml", "json"] = "toml"


class Listed(Struct, frozen=True, omit_defaults=True):
    """This is a table in the lobby's list."""

    id: str
    title: str
    rules: str
    created: str
    archived: bool = False


class Hosted(Struct, frozen=True):
    """This is a table with a secret for its GM, whose page is /t/ID#SECRET."""

    id: str
    title: str
    secret: str


class Reopening(Struct, frozen=True, forbid_unknown_fields=True):
    device: Label = ""
    """The name of the GM's new device."""


class OwnSeat(Struct, frozen=True):
    """The seat that a secret opens."""

    title: str
    seat: SeatView


class Welcome(Struct, frozen=True):
    """This tells a guest with the open invitation which characters and seats there are to choose from."""

    title: str
    free: tuple[Named, ...]
    """The party's characters that have no player."""
    seats: tuple[Named, ...]
    """Those that can be claimed back."""
    icons: dict[str, str] = {}
    """Those of both, by id."""


class Wish(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """This is a guest's request: to have a `seat` back, to play these `combatants`, or with neither, to watch."""

    ticket: Annotated[str, Meta(min_length=16, max_length=64)]
    """Random, and as secret as a seat. A request that is sent again with it is taken once."""
    combatants: tuple[str, ...] = ()
    seat: str | None = None
    name: Label = ""
    """The guest's own name."""
    device: Label = ""
    """The name of the guest's device, as the GM is told it."""
    withdraw: bool = False
    """Takes back the claim that was made with this ticket, unless the GM has granted it."""


class Admission(Struct, frozen=True):
    """This answers a guest's request to join."""

    secret: str | None
    """Null until the GM has answered a claim: send the request again. After `withdraw`, `code` is null too."""
    code: str | None = None
    """What the GM is shown with the claim."""


class Problem(Struct, frozen=True):
    """This is the body of any failed request."""

    text: str
