"""These are all the WebSocket messages. docs/protocol.md explains them."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from counterturn_projections.wire.options import Menu, Option, Route, Shape
from counterturn_projections.wire.recap import Recap
from counterturn_projections.wire.story import Line, Reveal, Stride
from counterturn_projections.wire.view import Appeal, Patch, SeatView, Strip, Tile, View

Word = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
Label = Annotated[str, Meta(max_length=40)]


class Head(Struct, frozen=True):
    """A head names a log's latest entry, by number and hash."""

    n: int
    hash: str


class FromClient(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """This is the base of every message that a client sends."""


class Hello(FromClient, frozen=True, tag="hello"):
    """This is a socket's first message, which names its table and its seat's secret."""

    table: Word
    secret: Word
    head: Head | None = None
    """The last head that this client saw, when it resumes."""
    asides: bool = False
    """Asks also for what is never logged: `presence`, `countdown`, `pointed` and `outage`."""
    viewing: Word | None = None
    """The GM alone: the seat whose view to get, without its right to act."""
    tv: bool = False
    """The room can see this screen. With the GM's secret it gets a spectator's view, and cannot act."""
    browser: Label = ""
    """What the GM is told that this socket is, such as "Safari on iPhone"."""
    lean: bool = False
    """Asks to be sent what a screen shows unasked: short menus, and `seen` in place of asking for `sight`."""
    story_to: int = 0
    """With `head`: the entry of the last line that this client still holds, so that it is sent only the later ones."""


class Act(FromClient, frozen=True, tag="act"):
    """A declaration, an answer or a table command."""

    id: Word
    by: str
    """A combatant's id, "gm" for a ruling, or "" for chat."""
    step: dict[str, Any]
    commitment: Word
    nonce: Word
    cue: int | None = None
    faces: tuple[int, ...] | None = None
    """The GM alone: every die that this sets rolling, up to the next prompt."""
    reason: Annotated[str, Meta(max_length=1_000)] = ""


class Invite(FromClient, frozen=True, tag="invite"):
    """The GM asks for a link: to an existing `seat`, to the `open` invitation, or else to a new seat."""

    id: Word
    seat: Word | None = None
    role: Literal["player", "spectator"] = "player"
    combatants: tuple[str, ...] = ()
    open: bool = False
    add: bool = False
    """With `seat`: its other devices stay signed in."""
    share: bool = False
    """With `combatants`: other seats that play them go on doing so."""
    delay: float = 0.0
    """For a new spectator: the seconds by which its feed is held back. Such a link opens nothing else."""
    sees_all: bool = False
    """With `delay`: it is shown every creature and the whole map."""


class AskRoutes(FromClient, frozen=True, tag="routes"):
    """The cheapest route to every tile that `by` could move to, after walking `via`."""

    id: Word
    by: str
    via: Annotated[tuple[Tile, ...], Meta(max_length=200)] = ()
    ahead: bool = False
    """With the allowance of its next turn."""
    feet: Annotated[int, Meta(ge=0)] | None = None
    """In place of its allowance, for a readied move that adds to that."""
    to: Tile | None = None
    """For the route to this tile alone."""


class AskSight(FromClient, frozen=True, tag="sight"):
    """The tiles that this seat's side sees. The GM gets the party's."""

    id: Word


class AskArea(FromClient, frozen=True, tag="area"):
    """The tiles that an area would cover, if it lay on the tile `at` or pointed toward it."""

    id: Word
    at: Tile
    feet: Annotated[int, Meta(ge=0, le=2_000)]
    shape: Shape = "burst"
    by: Word | None = None
    """The combatant from whom an `around`, a cone or a line starts."""


class AskMenu(FromClient, frozen=True, tag="menu"):
    """All the options of `by`, whose menu in the offer has `more`."""

    id: Word
    by: str


class AskStory(FromClient, frozen=True, tag="story"):
    """The lines of the recent entries `before` this one."""

    id: Word
    before: int


class AskRulings(FromClient, frozen=True, tag="rulings"):
    """The GM's commands, as forms: those on `target`, or with none, those on the table."""

    id: Word
    target: str | None = None
    also: Annotated[tuple[str, ...], Meta(max_length=200)] = ()
    """Others, to be ruled on at once with `target`."""


class Point(FromClient, frozen=True, tag="point"):
    """Shows everybody a tile."""

    id: Word
    at: Tile


class Ping(FromClient, frozen=True, tag="ping"):
    id: Word


Request = Act | Invite | AskRoutes | AskSight | AskArea | AskMenu | AskStory | AskRulings | Point | Ping
ClientMessage = Hello | Request


class FromServer(Struct, frozen=True, tag_field="type"):
    """This is the base of every message that the server sends."""


class Snapshot(FromServer, frozen=True, tag="snapshot"):
    """Replaces all that the client holds. An `offer` follows."""

    seat: SeatView
    head: Head
    view: View
    lines: tuple[Line, ...]
    diverged: bool
    """The head that `hello` named is not in this table's log."""
    follows: Head | None = None
    """The last entry of the table's encounter before this one."""
    continues: bool = False
    """The client keeps its lines: these are the ones after the `story_to` of its `hello`."""
    cut_at: int = 0
    """For a `lean` client with a long story: the lines start at this entry, and the `story` query has those before."""


class Update(FromServer, frozen=True, tag="update", omit_defaults=True):
    """An update tells a client of one entry. One is sent for each entry, in order."""

    head: Head
    patch: Patch
    lines: tuple[Line, ...] = ()
    strides: tuple[Stride, ...] = ()
    reveal: Reveal | None = None


class Card(Struct, frozen=True):
    """A card lets the GM answer one reaction for several combatants at once.

    Each is still asked in turn, unless its chance has gone by then.
    """

    occasion: str
    """The same for each of those prompts."""
    later: tuple[Menu, ...]


class Offer(FromServer, frozen=True, tag="offer", omit_defaults=True):
    """What this seat may do. It holds until the next one."""

    cue: int | None
    """Send this with a declaration or an answer. Null while a player has nothing to do."""
    menus: tuple[Menu, ...]
    slip: int | None = None
    """The entry that this player may take back."""
    card: Card | None = None
    appeal: Appeal | None = None
    """This seat's refused declaration, for as long as the GM is offered to allow it."""
    interjections: tuple[Menu, ...] = ()
    """With no map, the reactions that this seat's combatants may ask the GM for. They need no cue."""
    interjected: tuple[str, ...] = ()
    """A sentence for each of those that the GM has yet to answer."""


class Taken(FromServer, frozen=True, tag="taken"):
    """This replies that a command is in the log, at this entry."""

    id: str
    entry: int


Fault = Literal["rule", "stale", "forbidden", "malformed", "too_large", "dice", "busy", "unknown", "internal"]


class Refusal(FromServer, frozen=True, tag="refusal"):
    """This replies that a request was not carried out.

    Nothing changed, unless `fault` is "unknown": then send the very same message again, as after "busy".
    """

    id: str | None
    fault: Fault
    text: str
    rule: str | None = None
    entry: int | None = None
    resend: bool = False
    """Only the dice commitment had moved, by somebody else's roll. Send it again with the new one and a fresh nonce."""


class Link(FromServer, frozen=True, tag="link"):
    """This replies to `Invite` with a link.

    A seat's page is /t/TABLE#SECRET. The open invitation has no seat, and its page is /t/TABLE#join=SECRET.
    """

    id: str
    seat: str | None
    secret: str
    url: str
    local: bool
    """The address is loopback, which no other device reaches."""
    others: tuple[str, ...] = ()
    """With `--lan`, the same link at this machine's other addresses, in case phones cannot reach the first."""


class Routes(FromServer, frozen=True, tag="routes"):
    id: str
    routes: tuple[Route, ...]
    more: bool = False
    """Whether the list was cut short, so that a tile further off has to be asked for with `to`."""


class Sight(FromServer, frozen=True, tag="sight"):
    id: str
    tiles: tuple[Tile, ...]


class Area(FromServer, frozen=True, tag="area"):
    id: str
    tiles: tuple[Tile, ...]


class WholeMenu(FromServer, frozen=True, tag="menu"):
    """This replies to `AskMenu`. Any later entry may change it, also one that brings no new offer."""

    id: str
    entry: int
    """The entry after which it holds."""
    menu: Menu | None
    """Null if this seat has none for that combatant just now."""


class Story(FromServer, frozen=True, tag="story"):
    id: str
    lines: tuple[Line, ...]


class Rulings(FromServer, frozen=True, tag="rulings"):
    id: str
    options: tuple[Option, ...]


class Pong(FromServer, frozen=True, tag="pong"):
    id: str


class Online(Struct, frozen=True, order=True):
    """A device that has a socket open, in one kind of browser."""

    seat: str
    device: str
    browser: str


class Presence(FromServer, frozen=True, tag="presence"):
    """For the GM: the seats that have a socket open."""

    seats: tuple[str, ...]
    devices: tuple[Online, ...] = ()
    own: str = ""
    """The device of the socket that is sent this."""


class Countdown(FromServer, frozen=True, tag="countdown"):
    """The time left for the open prompt, or null once none is running."""

    seconds: float | None


class Pointed(FromServer, frozen=True, tag="pointed"):
    by: str
    """The seat's name."""
    at: Tile


class Outage(FromServer, frozen=True, tag="outage"):
    """Whether the table's store is out of reach, so that no command can be taken."""

    away: bool


class Held(FromServer, frozen=True, tag="held"):
    """Tells a delayed seat that it has joined. Its snapshot follows once its link is `delay` seconds old."""

    delay: float


class Seen(FromServer, frozen=True, tag="seen"):
    """For a `lean` client or a delayed seat: the tiles that `sight` would give, whenever those change."""

    strips: tuple[Strip, ...]


class Recapped(FromServer, frozen=True, tag="recap"):
    """For a delayed seat, which cannot ask: the recap of the fight that is over, or null once there is none."""

    recap: Recap | None


Aside = Presence | Countdown | Pointed | Outage | Held | Seen | Recapped
Reply = Taken | Refusal | Link | Routes | Sight | Area | WholeMenu | Story | Rulings | Pong
ServerMessage = Snapshot | Update | Offer | Aside | Reply
