"""These types make up the view: a table as one audience sees it."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from counterturn_projections.wire.lighting import Lighting
from counterturn_projections.wire.loot import AbsentView, ChestView, RoomView
from counterturn_projections.wire.traps import DoorNote, TrapView

Tile = tuple[int, int]
Segment = tuple[int, int, int, int]
Strip = tuple[int, int, int]
"""Tiles side by side in a row: the leftmost, and how many."""
Polygon = tuple[tuple[int, int], ...]
"""Its corners, clockwise, measured as segments are."""


class Door(Struct, frozen=True, gc=False, order=True):
    at: Tile
    span: Segment | None
    """Where a free-standing door hangs. A door that fills its tile has none."""
    closed: bool
    locked: bool


class Backdrop(Struct, frozen=True, gc=False):
    digest: str
    """The picture is at /t/TABLE/pictures/DIGEST."""
    corners: Segment
    """Its top left and bottom right."""


class Map(Struct, frozen=True, gc=False):
    width: int
    height: int
    unit: int
    """Segments are measured in tiles divided by this."""
    solid: tuple[Tile, ...]
    difficult: tuple[Tile, ...]
    walls: tuple[Segment, ...]
    windows: tuple[Segment, ...] = ()
    """They stop steps, and no other line."""
    picture: Backdrop | None = None


class Piece(Struct, frozen=True, gc=False, order=True):
    """A part of the map's picture, with only the pixels that a side has explored."""

    name: str
    """It is at /api/tables/TABLE/pieces/NAME, and never changes. Up to its dot, the name gives its place."""
    corners: Segment
    """Its top left and bottom right."""


class Explored(Struct, frozen=True, gc=False):
    """What a side has explored, under fog. The ground to show is all of `squares` and `outlines` together."""

    own: bool
    """The view's `map` and `doors` hold this much and no more. The GM's hold everything, and this is the party's."""
    tiles: tuple[Strip, ...]
    """The tiles whose center it has seen."""
    squares: tuple[Strip, ...]
    """The tiles to show whole: those that no wall runs through, and the solid ones and the doors beside them."""
    outlines: tuple[Polygon, ...]
    """What to show of the tiles that a wall runs through. Each lies on one tile, and they may overlap."""
    pieces: tuple[Piece, ...] = ()
    """With `own`, these take the place of the map's `picture`. They are to be clipped to the ground shown."""


class MapParts(Struct, frozen=True, gc=False, omit_defaults=True):
    """Members of the lists of the same names in a view, its `map` and its `explored`."""

    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    tiles: tuple[Strip, ...] = ()
    squares: tuple[Strip, ...] = ()
    outlines: tuple[Polygon, ...] = ()
    pieces: tuple[Piece, ...] = ()


class Named(Struct, frozen=True, gc=False):
    id: str
    name: str


class Token(Struct, frozen=True, gc=False):
    """A token is what anybody who sees a combatant can tell of it."""

    name: str
    side: str
    size: int
    health: Literal["unhurt", "hurt", "badly hurt", "down", "dead"]
    hidden: bool
    conditions: tuple[str, ...]
    main_hand: Named | None
    off_hand: Named | None
    armor: Named | None
    picture: str | None = None
    at: Tile | UnsetType = UNSET
    """It is left out if there is no map."""
    icon: str = ""
    """What to show if it has no picture. Its drawing is at /static/icons/NAME."""


class Gauge(Struct, frozen=True, gc=False, omit_defaults=True):
    """A gauge is a number that play changes, such as health or a pool of points."""

    key: str
    label: str
    role: Literal["pool", "health", "other"]
    value: int
    most: int | None
    part: str | None = None
    """The part of the body whose health it is, with the `armor` on that."""
    armor: int = 0
    turn_only: bool = False
    """It is a pool that means nothing outside its owner's turn, such as the feet left to move."""


class Order(Struct, frozen=True, gc=False):
    """A standing order, with what it could be changed to."""

    prompt: str
    label: str
    answer: str
    choices: tuple[str, ...]
    this_round: bool


class Gear(Struct, frozen=True, gc=False):
    id: str
    name: str
    slot: str
    note: str


class Vitals(Struct, frozen=True, gc=False):
    """Vitals are the changing facts about a combatant that only its own side and the GM know."""

    initiative: int | None
    gauges: tuple[Gauge, ...]
    readied: str | None
    effects: tuple[str, ...]
    gear: tuple[Gear, ...]
    orders: tuple[Order, ...]
    bot: bool = False
    returned_sheet: str | None = None
    """Why the GM did not take the sheet that was last proposed for it, while its player can still take that up."""


class RuleCard(Struct, frozen=True, gc=False, omit_defaults=True):
    """A card says what a weapon, a spell, an ability, a condition or the like does."""

    name: str
    kind: str
    summary: str
    """It is made from the definition's data, and its owner or bearer speaks, as "I"."""
    text: str = ""
    """The writer's own words."""
    step: dict[str, str] = {}
    """It is the card of each option whose step has these keys, if it lists any."""
    holders: tuple[str, ...] = ()
    """The audience's combatants who can use it, unless it is gear or open to all."""
    see: tuple[str, ...] = ()
    """The keys of the cards that it speaks of."""
    icon: str = ""


class Bearing(Struct, frozen=True, gc=False, omit_defaults=True):
    """How a combatant bears one condition."""

    condition: str
    stacks: int = 1
    lasts: str = ""
    """What ends it, or where it comes from."""
    secret: bool = False
    """Other sides do not see it, so it is not among the token's conditions."""
    innate: bool = False
    """It is a trait, or comes from gear."""


class ZoneView(Struct, frozen=True, gc=False, omit_defaults=True):
    """Ground on which a condition lies."""

    condition: str
    side: str | None
    """That of its maker, if that is known."""
    strips: tuple[Strip, ...]
    around: str | None = None
    """The combatant whose aura it is."""
    inside: tuple[str, ...] = ()
    """With no map, those who are in it."""


class Dropped(Struct, frozen=True, gc=False):
    id: str
    name: str
    at: Tile | UnsetType = UNSET


class FallenView(Struct, frozen=True, gc=False):
    """Somebody out of sight, who was down or had yielded when last seen."""

    name: str
    side: str
    at: Tile
    size: int
    fate: Literal["down", "dead", "yielded"]
    icon: str = ""


class Waiting(Struct, frozen=True, gc=False):
    """This describes the open prompt."""

    on: str
    """A combatant's id, or "gm", which also stands in for a prompt that this audience may not know of."""
    kind: str | None
    text: str


class Device(Struct, frozen=True, gc=False):
    """One secret that opens a seat: a guest's browser, or a link that the GM made."""

    id: str
    name: str
    since: str
    """When it was let in, in ISO 8601, or empty if that is not known."""


class SeatView(Struct, frozen=True, gc=False):
    id: str
    role: Literal["gm", "player", "spectator"]
    name: str
    combatants: tuple[str, ...]
    devices: tuple[Device, ...] = ()
    """In the GM's view alone."""
    person: str = ""
    """The guest's own name, if one is known."""
    delay: float = 0.0
    """The seconds by which its feed is held back."""
    sees_all: bool = False


class Claim(Struct, frozen=True, gc=False):
    """A claim is a guest's request for a seat, which waits for the GM."""

    id: str
    seat: str
    code: str
    """The guest is shown the same, so that the GM can tell who is asking."""
    wants: str = ""
    """Whom the guest asks to play, in words. Empty for one who asks to watch."""
    by: str = ""
    """The guest's name and device."""


class Contest(Struct, frozen=True, gc=False):
    id: int
    by: str
    """The seat's name."""
    entry: int
    note: str
    verdict: Literal["stand", "correct", "rewind", "amend"] | None
    reason: str
    event: str = ""
    """The `event` of the contested line, if the seat named one."""


class Appeal(Struct, frozen=True, gc=False):
    """A refused declaration that the GM may allow anyway."""

    entry: int
    text: str
    """Why it was refused."""


class GroupView(Struct, frozen=True, gc=False):
    """These foes wait together, out of the turn order. The ruling `wake {group}` rouses them."""

    id: str
    name: str
    members: tuple[str, ...]


class View(Struct, frozen=True, gc=False):
    """A view is the whole present state of a table, as one audience sees it."""

    title: str
    rules: str
    house_rules: dict[str, Any]
    phase: Literal["staging", "exploring", "fighting", "ended"]
    paused: bool
    round: int
    turn: str | None
    """Null on nobody's turn, and on the turn of a creature that this audience does not see."""
    order: tuple[str, ...]
    waiting: Waiting | None
    chain: tuple[str, ...]
    """The open interrupts, outermost first."""
    map: Map
    doors: tuple[Door, ...]
    ground: tuple[Dropped, ...]
    seats: tuple[SeatView, ...]
    inviting: bool
    """Like `seats` and `claims`, for the GM alone: the open invitation takes guests."""
    claims: tuple[Claim, ...]
    clock: int
    """The seconds that a player has to answer a prompt, or 0 for no limit."""
    contests: tuple[Contest, ...]
    disclosed: bool
    """The GM has opened the finished encounter to everybody."""
    commitment: str
    """The SHA-256 of the key that the next open roll will use."""
    tokens: dict[str, Token]
    vitals: dict[str, Vitals]
    sheets: dict[str, dict[str, Any]]
    """Each sheet as in an encounter file."""
    proposals: tuple[str, ...] = ()
    """Those of `sheets` for whom a new one awaits the GM."""
    undone: tuple[tuple[int, int], ...] = ()
    """For each rewind in force: the entry that it restored, and its own. Those between do not count."""
    figure: tuple[str, ...] = ()
    """The six parts to draw as a body, if the rules have them: top, middle, both sides and both below, left first."""
    cards: dict[str, RuleCard] = {}
    """Those that the audience may read, by a key such as `spells.mend` or `conditions.prone`."""
    bearings: dict[str, tuple[Bearing, ...]] = {}
    """By combatant, the conditions of which there is more to say than a name."""
    zones: tuple[ZoneView, ...] = ()
    traps: tuple[TrapView, ...] = ()
    door_notes: tuple[DoorNote, ...] = ()
    summoners: dict[str, str] = {}
    """For each summoned creature among `vitals`, the combatant whose seat plays it."""
    lighting: Lighting | None = None
    """Null while this audience knows of no light and no darkness."""
    groups: tuple[GroupView, ...] = ()
    """For the GM alone: the groups that are waiting. Their members are in `tokens`, and not in `order`."""
    fights_over: int = 0
    """How many fights have given way to exploring. `round` counts afresh in each, and is 0 between them."""
    explored: Explored | None = None
    """Null if there is no fog."""
    fallen: tuple[FallenView, ...] = ()
    chests: tuple[ChestView, ...] = ()
    rooms: tuple[RoomView, ...] = ()
    """Like `absent`, for the GM alone."""
    absent: tuple[AbsentView, ...] = ()
    no_map: bool = False
    """The table's word on where things are is trusted. `map` is then 0 by 0, and nothing has an `at`."""
    close: tuple[tuple[str, str], ...] = ()
    """With no map, each pair that is known to be close, allies included."""
    fighting: dict[str, str] = {}
    """With no map, whom each combatant last attacked, while both are up."""
    acts: tuple[str, ...] = ()
    """The actions that are still open, outermost first, by the keys that the story's lines give them."""


class VitalsChange(Struct, frozen=True, gc=False, omit_defaults=True):
    """This is what has changed in one combatant's vitals."""

    values: tuple[int, ...] = ()
    """The value of each of its gauges, in order, if those differ in nothing else."""
    set: dict[str, Any] = {}
    """Replaces fields of the vitals."""


class Patch(Struct, frozen=True, gc=False, omit_defaults=True):
    """A patch turns one view into the next.

    `set` replaces fields of the view. Under fog, `removed` and then `added` change the lists that grow as a side
    explores. The others replace one combatant's part or one card each, or remove it (null).
    """

    set: dict[str, Any] = {}
    tokens: dict[str, Token | None] = {}
    vitals: dict[str, Vitals | None] = {}
    sheets: dict[str, dict[str, Any] | None] = {}
    cards: dict[str, RuleCard | None] = {}
    bearings: dict[str, tuple[Bearing, ...] | None] = {}
    removed: MapParts | None = None
    added: MapParts | None = None
    vitals_changes: dict[str, VitalsChange] = {}
    """For a `lean` client, these take the place of `vitals` for the combatants whose vitals it has already."""
