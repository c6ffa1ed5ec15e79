"""These types describe what a seat may do now, as forms that a client fills in without knowing any rule."""

from typing import Any, Literal

from msgspec import Struct

from counterturn_projections.wire.view import Tile

Shape = Literal["burst", "around", "cone", "line", "square"]


class Choice(Struct, frozen=True, gc=False, omit_defaults=True):
    value: Any
    label: str
    warning: str | None = None
    """Why this one is probably a mistake. Say so when it is picked, and have it confirmed."""


class Field(Struct, frozen=True, gc=False, omit_defaults=True):
    """One field of a step. A dotted `name` reaches into a nested object.

    | kind | value |
    | --- | --- |
    | choice | the `value` of one of `choices`; the first is the usual one |
    | target | the same, where each is a combatant's id |
    | targets | a list of `least` to `most` of those ids; one may come twice only if it `repeats` |
    | tile | the same, where each is a tile; with no `choices`, any tile |
    | tiles | one or more tiles |
    | path | the `path` of a route from the `routes` query, of at most `most` feet |
    | number | an integer from `least` to `most` |
    | text | a string |
    | flag | true or false |
    | faces | one face for each of `sides` |
    """

    name: str
    label: str
    kind: Literal["choice", "target", "targets", "tile", "tiles", "path", "number", "text", "flag", "faces"]
    choices: tuple[Choice, ...] = ()
    optional: bool = False
    least: int | None = None
    most: int | None = None
    sides: tuple[int, ...] = ()
    only_if: tuple[str, str | None] | None = None
    """Asked only when the field of this name has this value, or with None any. Such fields may share a name."""
    deliberate: bool = False
    """It has no usual answer, so nothing is to be preset, even where there is only one choice."""
    if_empty: str | None = None
    """What it means to leave an optional field empty."""
    repeats: bool = False
    area: tuple[Shape, int] | None = None
    """The `shape` and the `feet` of the area that this tile aims, as the `area` query takes them."""
    prices: tuple[str, ...] = ()
    """If it changes what the step costs: the whole price for each choice, or for 1, 2 and more `targets`."""
    suggested: tuple[str, ...] = ()
    """The `targets` that are to be ticked beforehand."""
    warned: tuple[Choice, ...] = ()
    """Where there are too many tiles to list as `choices`: those of them that have a warning."""


Purpose = Literal[
    "attack", "heal", "defend", "hinder", "protect", "guard", "move", "hurry", "stand", "open", "arm", "stow", "load",
    "rest", "aid", "aim", "charge", "ready", "escape",
]  # fmt: skip


class Hint(Struct, frozen=True, gc=False, omit_defaults=True):
    """What an option is good for, roughly, for a bot that knows no rule. To `rest` is to pass, or end the turn.

    To `aid` is to do one's side any good but by attacking or healing. An `aim` and a `charge` are attacks that are
    expected to do better than a plain one, and to `ready` is to hold an attack for later.
    """

    purpose: Purpose
    worth: float = 0
    """The damage or healing to expect, the chance that a defense or an urgent escape works, or the rounds it loads."""
    reach: int = 0
    """Its range, or the feet that it lets one move."""
    area: int | None = None
    """The radius or the length of its area, in feet."""
    condition: str | None = None
    """What it inflicts."""
    ally: str | None = None
    """Whom it protects."""
    keep: int = 0
    """The points worth ending a turn with."""
    limited: bool = False
    """It spends something that the next turn does not bring back."""
    needs: Purpose | None = None
    """For a refused option, the purpose of the one that must come first: the prone `stand` before they move."""
    gain: float | None = None
    """What the side gains by it just now, in points of health, besides `gains`. None if only `worth` is known."""
    gains: dict[str, float] = {}
    """What the side gains by its falling on each creature: those that it can name, or those that its area catches."""
    aim: dict[str, Any] = {}
    """The best values for some of its fields, by name, such as an area's tile, a rank or a part of the body."""
    points: int = 0
    """What it takes from the main pool, which is the first gauge whose role is "pool"."""
    other_points: dict[str, int] = {}
    """What it takes from other gauges, by key."""


class Option(Struct, frozen=True, gc=False, omit_defaults=True):
    """An option is a step that a seat may send, once it has filled `fields` into `step`.

    With `refused` set, only the GM's waiver gets it through.
    """

    label: str
    step: dict[str, Any]
    group: str
    """A heading to list it under. Options come with the common ones first."""
    rule: str | None = None
    cost: str | None = None
    fields: tuple[Field, ...] = ()
    refused: str | None = None
    hint: Hint | None = None
    warning: str | None = None
    """What sending it would lose, or why it would do nothing. Say so first, and have it confirmed."""
    front: bool = False
    """It belongs before all others, because the chance will pass. Such options come first, and are never refused."""
    note: str | None = None
    """A short remark to show with the label. It needs no confirming."""
    around: int | None = None
    """The radius in feet of the area around the combatant that it affects, which takes no aiming."""
    common: int = 0
    """For a ruling that the GM should have at hand, its place among those, from 1."""
    keywords: str = ""
    """More words by which a search should find a ruling."""


class Menu(Struct, frozen=True, gc=False, omit_defaults=True):
    """A menu lists the options of one combatant, or of the GM."""

    by: str
    """Whom to send these steps as: a combatant's id, or "gm"."""
    prompt: str | None
    """The kind of prompt that these answer, or null on a turn."""
    options: tuple[Option, ...]
    more: bool = False
    """For a `lean` client: these are only some of the options, and the `menu` query gives them all."""


class Route(Struct, frozen=True, gc=False, omit_defaults=True):
    """A route is a path that a combatant can walk, with its length."""

    path: tuple[Tile, ...]
    feet: int
    provokes: tuple[Tile, ...]
    """The tiles whose leaving may let a seen enemy react."""
    hazards: tuple[tuple[Tile, str], ...] = ()
    """Its tiles, and the one that it starts from, that lie in a known harmful zone or aura, each with its name."""
