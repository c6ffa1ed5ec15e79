"""What a rule system's sheet keys and gauges are called in rosters, forms and `counterturn play --json`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class AttackKeys:
    """The keys by which a sheet states an attack outright, with no weapon to define."""

    bonus: str
    damage: str
    type: str
    extra_damage: str
    extra_type: str
    """With `extra_damage`, what a hit deals of a second type."""


@dataclass(frozen=True)
class Columns:
    """A system's names for its own keys. A key that it leaves out goes by its own spelling."""

    other_names: Mapping[str, str] = field(default_factory=dict)
    """For a sheet's key, the other headings that mean it in a roster: lower case, without spaces, one after another."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """How a key reads in a sentence, such as `{"hp": "HP"}`."""
    gauge_phrases: Mapping[str, str] = field(default_factory=dict)
    """How a gauge of a family reads, such as `{"charges": "charges of {}"}` for `charges.wand`."""
    capitals: tuple[str, ...] = ()
    """The words of keys that a form's label writes in capitals."""
    examples: Mapping[str, str] = field(default_factory=dict)
    """For a key that holds a table, a cell to show somebody who has written one wrongly."""
    suggested: tuple[str, ...] = ()
    """The keys for which a form suggests the words that the starter set uses."""
    health: str = "health"
    """The sheet's key for full health, which a roster may also call "HP" or "Max HP"."""
    main_part: str | None = None
    """Where a key holds a number for each part of the body, the part that a lone number is meant for."""
    attack: AttackKeys | None = None
    """Where a roster's bonus to hit and its damage go, if a sheet can state them."""
    from_bonus: Mapping[str, Callable[[int], int]] = field(default_factory=dict)
    """For a score that a roster may give as the bonus that follows from it, the lowest score with that bonus."""
    phrases: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    """For a list that a roster may give in a book's phrases, what puts a cell into its words, or raises ValueError."""
    figure: tuple[str, ...] = ()
    """Six parts, if the browser is to draw them as a body: the top, the middle, two sides and two below, each pair from
    the reader's left."""
    always_printed: Mapping[str, object] = field(default_factory=dict)
    """The keys that `play --json` prints even for a combatant who has no such gauge, with what it then prints."""
