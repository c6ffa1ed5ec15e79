"""Folds a fight's lines into actions, and weighs what each combatant did in them. It knows no game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from counterturn_projections.wire.recap import Feat, Highlight
from counterturn_projections.wire.story import Line

_AGAINST_AN_ENEMY: dict[str | None, tuple[Feat, float]] = {
    "fall": ("fells", 10),
    "harm": ("wounds", 3),
    "gain": ("hinders", 2),
}
_FOR_A_FRIEND: dict[str | None, tuple[Feat, float]] = {
    "rise": ("rescues", 12),
    "heal": ("heals", 4),
    "gain": ("helps", 0.5),
}
_STOPPING, _DEFENDING, _HEAVY, _REACTING, _TRYING = 8, 2.5, 2, 2, 0.1
_A_POINT_OF_DAMAGE = 0.05
"""So small that damage only decides between blows that are otherwise alike."""


@dataclass(eq=False)
class Action:
    """An action is a declaration with its own lines, as the story folds them. A defense is part of what it meets."""

    round: int
    lines: list[Line]
    answers: "Action | None" = None
    """The action that it is a reaction to."""
    reactions: list["Action"] = field(default_factory=list)

    def highlight(self, feat: Feat | None = None) -> Highlight:
        stopped = self.stopped if feat == "stops" else []
        return Highlight(self.round, (*self.lines, *stopped), feat)

    @property
    def stopped(self) -> list[Line]:
        """If it was the last reaction to an action that then came to nothing, the lines that say so."""
        met = self.answers
        return [line for line in met.lines if line.deed == "fizzle"] if met and met.reactions[-1] is self else []


def actions_in(told: Iterable[tuple[int, Line]]) -> list[Action]:
    """The actions among lines, each given with its round. What an entry does outside any is one action more."""
    actions: list[Action] = []
    by_key: dict[str, Action] = {}
    loose: Action | None = None
    for round, line in told:
        within = by_key.get(line.of)
        if within and (not line.act or line.deed == "defend"):
            within.lines.append(line)
        elif line.act:
            actions.append(reaction := Action(round, [line], within))
            if within:
                within.reactions.append(reaction)
            within, loose = reaction, None
        elif line.lasting or line.kind in ("turn", "rewind", "contest", "refusal"):
            loose = None
        elif loose and loose.lines[0].entry == line.entry:
            loose.lines.append(line)
        else:
            actions.append(loose := Action(round, [line]))
        if line.act and within:
            by_key[line.act] = within
    return actions


def best_moments(actions: Iterable[Action], sides: Mapping[str, str]) -> dict[str, Highlight]:
    """Each combatant's weightiest action, named for the most that came of it. Of equals, it is the later."""
    best: dict[str, tuple[float, Highlight]] = {}
    for action in actions:
        weights: defaultdict[str, Counter[Feat]] = defaultdict(Counter)
        for who, feat, weight in _feats(action, sides):
            weights[who][feat] += round(weight * 100)
        for who, feats in weights.items():
            if who not in best or feats.total() >= best[who][0]:
                best[who] = feats.total(), action.highlight(feats.most_common(1)[0][0])
    return {who: highlight for who, (_, highlight) in best.items()}


def _feats(action: Action, sides: Mapping[str, str]) -> Iterator[tuple[str, Feat, float]]:
    head = action.lines[0]
    for line in action.lines:
        if line.deed in ("block", "evade") and line.whom:
            yield line.whom[0], "defends", _DEFENDING
    if not (head.act and head.who and head.who in sides):
        return
    who, side = head.who, sides[head.who]
    yield who, "tries", _TRYING * (head.deed != "move")
    blow: Feat = "counters" if action.answers else "wounds"
    for line in action.lines:
        if line.deed == "heavy":
            yield who, blow, _HEAVY
        elif line.roll and line.roll.purpose == "damage" and line.who == who:
            yield who, blow, _A_POINT_OF_DAMAGE * min(line.roll.total or sum(line.roll.faces), 40)
        elif line.who and line.who in sides and line.amount != 0:
            feats = _FOR_A_FRIEND if sides[line.who] == side else _AGAINST_AN_ENEMY
            if line.deed in feats:
                feat, weight = feats[line.deed]
                yield who, blow if feat == "wounds" else feat, weight + _REACTING * bool(action.answers)
    if any(sides.get(line.who or "", side) != side for line in action.stopped):
        yield who, "stops", _STOPPING
