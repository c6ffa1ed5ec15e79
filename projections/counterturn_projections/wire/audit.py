"""These are the bodies of the audit API. It uses HTTP, so that a replay never holds up a live table's socket.

Each request takes a seat's secret, or the host key, as `Authorization: Bearer SECRET`. Each takes `at=N`, any entry
of the encounter that is meant (the latest unless given), and `as=VIEWER`, one of the outline's `viewers`.

| Request, under /api/tables/ID | Answer |
| --- | --- |
| GET /outline | `Outline`. With `after=N`, its combatants and landmarks are those of later entries |
| GET /reel?at=N&count=C | `ReplaySlice`, from entry N on. With `views=false` its patches are empty |
| GET /why?at=N&event=E | `Why`, for the entry's line whose `event` is E |
| GET /why?at=N&line=I | The same for its line number I, from 0, of those that the viewer is told |
| GET /sight?at=N | The tiles that the viewer's side saw after that entry. The GM gets the party's |
| GET /report | `Report` |
| GET /recaps?count=C | A `Recap` for each of the latest C fights, earliest first |
| GET /moment?at=N&event=E | `SharedMoment`, for the exchange around that line, or null if spectators saw none of it |
| GET /replay.html | One file that plays a `ReplayExport` with no server. For the GM, `as` defaults to `spectator` |
| GET /alternatives?at=N | For the GM, `Alternatives` to that entry |
| GET /changes?at=N&target=ID | For the GM, the `Option`s for amending that entry, or with no `at`, for correcting |
| POST /preview | From the GM, a `VerdictProposal`; its `Preview` |
"""

from typing import Literal

from msgspec import Struct

from counterturn_projections.wire.recap import Recap
from counterturn_projections.wire.story import Line, Reveal, Stride
from counterturn_projections.wire.view import Named, Patch, View


class EncounterRef(Struct, frozen=True):
    """One of a table's encounters."""

    title: str
    first: int


class TurnMarker(Struct, frozen=True):
    """A turn marker says at which line a round or a turn begins."""

    entry: int
    line: int
    round: int
    turn: str | None
    """A combatant's name, or null where a round begins."""


class Outline(Struct, frozen=True):
    """An outline is a replay's table of contents."""

    title: str
    first: int
    last: int
    finished: bool
    disclosed: bool
    viewer: Named
    viewers: tuple[Named, ...]
    """Whom else this seat may view it as. Empty for a player, until the GM opens the finished encounter."""
    combatants: tuple[Named, ...]
    """All that the viewer ever saw."""
    landmarks: tuple[TurnMarker, ...]
    rewinds: tuple[tuple[int, int], ...]
    """For each, the entry that it restored and its own. Those between are undone."""
    volumes: tuple[EncounterRef, ...]
    address: str = ""
    """Where the players reach the server, for a link to start with. Empty in a `ReplayExport`."""


class ReplayLine(Struct, frozen=True):
    """This is one line of a replay, with the change to the view that goes with it."""

    line: Line
    who: tuple[str, ...]
    """The combatants that it tells of."""
    patch: Patch
    """To the view as it stood when the next line was about to happen. An entry's last leads to the settled view."""


class ReplayEntry(Struct, frozen=True):
    """This is one entry of a replay. `beats` are its lines, and it has none if the viewer perceived nothing of it."""

    n: int
    time: str
    hash: str
    beats: tuple[ReplayLine, ...]
    patch: Patch
    """What is left to apply after the lines' patches."""
    strides: tuple[Stride, ...]
    reveal: Reveal | None
    commitment: str
    """What the revealed key was committed to, before the command was sent."""


class ReplaySlice(Struct, frozen=True):
    """A slice is a run of a replay's entries, in `chapters`, with the view that they start from."""

    view: View
    """As it stood before the first entry. The encounter's opening entry changes nothing of it."""
    chapters: tuple[ReplayEntry, ...]


class RuleCitation(Struct, frozen=True):
    """A citation gives a rule's text, and says whose rule it is."""

    id: str
    title: str
    text: str
    origin: Literal["game", "ours", "both", "house", "gm"]
    """The published game's rule, our default, the game's with our details, a house rule, or the GM's ruling."""


class Cause(Struct, frozen=True):
    """A cause is a declaration, an answer or a ruling in an explanation."""

    entry: int
    time: str
    text: str
    by: str
    """Who declared it, and how."""
    rule: RuleCitation | None
    waived: tuple[RuleCitation, ...]
    event: str


class Addend(Struct, frozen=True):
    """An addend is one term of a sum, with the rule behind it."""

    label: str
    value: int
    rule: RuleCitation | None


class Die(Struct, frozen=True):
    sides: int
    face: int
    source: Literal["rolled", "entered", "kept"]
    number: int | None
    """Its number among the dice drawn from the key."""


class Proof(Struct, frozen=True):
    """A proof holds what a client needs to work a roll's faces out again."""

    commitment: str
    key: str
    nonce: str


class Breakdown(Struct, frozen=True):
    """A roll, a verdict, a wound, a fizzle or a refusal, with as much of its arithmetic as the viewer may know."""

    entry: int
    text: str
    rule: RuleCitation | None = None
    addends: tuple[Addend, ...] = ()
    dice: tuple[Die, ...] = ()
    proof: Proof | None = None
    against: bool = False
    """Whether the addends are the score that a roll was held against."""
    event: str = ""
    withheld: str = ""
    """A sentence on what the viewer is not told of it."""


class WhyNot(Struct, frozen=True):
    """This says whether one combatant was offered a reaction, and if not, why."""

    who: Named
    offered: bool
    text: str
    rule: RuleCitation | None


class Why(Struct, frozen=True):
    """This explains one line. All lines of one trace have the same `reckonings`, `reactions` and `answers`."""

    text: str
    causes: tuple[Cause, ...]
    """Outermost first."""
    reckonings: tuple[Breakdown, ...]
    reactions: tuple[WhyNot, ...]
    """Whether each of the viewer's combatants could react to the step, and if not, why."""
    answers: tuple[Cause, ...]
    """The defenses and other answers that the step met."""
    event: str
    undone: bool
    contestable: bool
    """Whether its entry can be contested, as one that is undone or opens the encounter cannot."""


class RoundStats(Struct, frozen=True):
    """One combatant's round."""

    round: int
    dealt: int | None
    """Null where that would give away an enemy's armor."""
    taken: int
    attacks: int
    hits: int
    reactions: int
    pool: int
    """What was left of the main pool as the round ended."""
    other_pools: tuple[int, ...] = ()
    """The same, for each of the report's `other_pools`."""
    fight: int = 1
    """Which of the log's fights it is a round of. Round 0 stands for the exploring before that fight."""


class DiceStats(Struct, frozen=True):
    sides: int
    counts: tuple[int, ...]
    """How often each face came up. Fair dice would share them equally."""
    mean: float
    margin: float
    """Nineteen times in twenty, the mean of as many fair dice is within this of (sides + 1) / 2."""


class CombatantStats(Struct, frozen=True):
    who: Named
    side: str
    rounds: tuple[RoundStats, ...]
    dice: tuple[DiceStats, ...]
    fate: Literal["down", "dead", "fled", "yielded"] | None = None
    """How it is out of the fight, if it is."""


class Report(Struct, frozen=True):
    """A report counts each combatant's play while the viewer could know its numbers. Of undone play, dice count."""

    pool: str
    """What the rule system calls its main pool."""
    combatants: tuple[CombatantStats, ...]
    other_pools: tuple[str, ...] = ()


class SightChange(Struct, frozen=True):
    entry: int
    strips: tuple[tuple[int, int, int], ...]
    """The tiles in sight, as runs along a row: x, y and how many."""


class ReplayExport(Struct, frozen=True):
    """An export holds all that the replay's HTML file needs, for one viewer."""

    outline: Outline
    reel: ReplaySlice
    whys: tuple[Why, ...]
    """Each explanation once, without what is particular to one line."""
    explained: dict[str, int]
    """For the `event` of each line, its place in `whys`."""
    report: Report
    sights: tuple[SightChange, ...]
    """One for each entry that changed what the viewer's side saw. Empty for the GM."""
    recaps: tuple[Recap, ...] = ()


class ReceiptHead(Struct, frozen=True):
    n: int
    hash: str


class ReceiptRoll(Struct, frozen=True):
    entry: int
    sides: tuple[int, ...]
    faces: tuple[int, ...]


class Receipts(Struct, frozen=True):
    """What a client was shown as it happened, for `counterturn verify --receipts`."""

    table: str
    heads: tuple[ReceiptHead, ...]
    rolls: tuple[ReceiptRoll, ...] = ()
    ends: tuple[ReceiptHead, ...] = ()
    """The last entry of each encounter that the client saw another follow."""
