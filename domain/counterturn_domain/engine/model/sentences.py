"""The words in which the story, the menus and the explanations speak of a rule system's own things."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Outcome:
    """One way that a `Judged` event can come out."""

    sentence: str
    """Its line in the story, in which `{who}` and `{target}` stand for names."""
    counts_as: Literal["hit", "miss"] | None = None
    """How the report counts it, if it ends an attack."""
    against: Literal["defense", "difficulty"] | None = None
    """What was to be beaten. Only the target's side may know a defense, and only the GM a difficulty."""
    shown_as: Literal["hit", "heavy", "miss", "block", "evade", "success", "failure"] | None = None
    """How a client draws it, if `counts_as` says too little."""


COMMON_OUTCOMES = {
    "hit": Outcome("{who} hits {target}.", "hit", "defense"),
    "miss": Outcome("{who} misses {target}.", "miss", "defense"),
    "found_locked": Outcome("{who} finds the door locked."),
    "bumped": Outcome("{who} bumps into {target}."),
    "spotted": Outcome("{target} spots {who}.", against="defense"),
    "hit_by_trap": Outcome("The trap hits {who}.", against="defense", shown_as="hit"),
    "missed_by_trap": Outcome("The trap misses {who}.", against="defense", shown_as="miss"),
    "resisted": Outcome("{who} makes the check.", against="difficulty", shown_as="success"),
    "failed": Outcome("{who} fails the check.", against="difficulty", shown_as="failure"),
}


@dataclass(frozen=True)
class Advantage:
    """What a system calls rolling twice, and keeping the better or the worse."""

    better: str = "advantage"
    worse: str = "disadvantage"
    button: str = "Give advantage or disadvantage"
    refusal: str = "{roll} takes no advantage or disadvantage"


@dataclass(frozen=True)
class Sentences:
    """A system's own wording. Whatever it leaves out is said in the engine's plain way."""

    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    """Besides `COMMON_OUTCOMES`, or in their place."""
    motions: Mapping[str, str] = field(default_factory=dict)
    """What follows the name of one who is moved in this way. Any other way gets no line."""
    conditions: Mapping[str, str] = field(default_factory=dict)
    """What follows "Ada is", for a condition whose name would not do."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """What follows "that is" on a card, for a trait or a tag that says what a creature is and not what it is under."""
    weapon_states: tuple[str, ...] = ()
    """The gauges of a weapon that are shown by name alone, and only while they are not 0."""
    coated: str = "coated"
    """What a weapon is called while it has a coat."""
    leading_groups: tuple[str, ...] = ()
    """The system's own menu headings that come straight after "Move"."""
    rank: str = "rank"
    """What the rank of an ability is called."""
    advantage: Advantage = Advantage()

    def outcome(self, name: str) -> Outcome:
        """The outcome that is stored under this name. One that the system has no sentence for is told by its name."""
        known = self.outcomes.get(name) or COMMON_OUTCOMES.get(name)
        return known or Outcome(f"{{who}}: {name.replace('_', ' ')}.", against="difficulty")
