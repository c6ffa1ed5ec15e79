"""Rulings on what holds of a combatant: conditions, modifiers, surprise and death."""

from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import Meta

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.forms import Form, FormField, choice, deliberate, humanize, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import misspelled_condition
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.mechanics.rolls import NEVER_WITH_ADVANTAGE, Modifier, luck_word
from counterturn_domain.engine.mechanics.zones import end_zone
from counterturn_domain.engine.model.bearing import condition_of
from counterturn_domain.engine.model.conditions import Condition, Implied
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.effects import Lasting
from counterturn_domain.engine.model.luck import Luck
from counterturn_domain.engine.model.state import Combatant, Encounter, Until
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Number, Word

_LASTS = (
    FormField("until", "Until", "choice", (
        ("ended", "you end it"), ("this_turn", "this turn ends"), ("next_turn_starts", "their next turn starts"),
        ("next_turn_ends", "their next turn ends"), ("this_round", "this round ends"))),
    number("rounds", "Or for this many more rounds", 1, 100, optional=True),
)  # fmt: skip

_ORIGINS = {
    "trait": "as a trait, so change the sheet instead",
    "gear": "from its gear, so take that away instead",
    "included": "as part of another condition, so end that one instead",
    "aura": "from an aura, so move it out of that instead",
    "zone": "from a zone, so end the zone instead",
}


class TimedRuling(TargetedRuling, kw_only=True):
    """The base of the rulings whose effect lasts for as long as the GM says."""

    group = "Effects"

    until: Lasting = "ended"
    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    """Lasts through this many rounds after the present one."""

    def expiry(self, play: Play) -> Until | None:
        state, one = play.state, play[self.target]
        if self.rounds is not None:
            return Until("round_end", state.round + self.rounds)
        return state.expiry(self.until, one)


class AddCondition(TimedRuling, tag="condition"):
    """Puts a condition on a combatant."""

    common = 3
    for_several = True
    keywords = "status effect state"

    name: Word

    def enact(self, play: Play) -> Frames:
        defined = play.state.content.conditions
        if self.name not in defined and (typo := next(misspelled_condition(play.system, self.name), None)):
            raise GM.rules_out(typo.capitalize())
        add_condition(play, self.target, self.name, until=self.expiry(play))
        return ()

    def is_secret(self, state: Encounter) -> bool:
        return condition_of(state.content, self.name).secret

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"puts a condition on {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        content = context.state.content
        names = dict.fromkeys((*context.system.conditions, *content.conditions))
        ruled = FormField("name", "Condition", "choice", tuple((name, _title(content, name)) for name in names))
        yield Form(cls(one.id, ""), "Add a condition", (deliberate(ruled), *_LASTS))
        yield Form(cls(one.id, ""), "Add a condition of your own", (text("name", "Condition"), *_LASTS))


class AddModifier(TimedRuling, tag="modifier"):
    """Puts a modifier on one kind of a combatant's rolls or scores."""

    for_several = True
    keywords = "bonus penalty buff debuff"

    label: Word
    on: Word
    amount: Number = 0
    luck: Luck | None = None

    def enact(self, play: Play) -> Frames:
        system = play.system
        if self.on not in (kinds := (*system.checks.modifiable, *system.checks.scores)):
            raise GM.rules_out(f"A modifier goes on one of {', '.join(kinds)}")
        if self.luck and self.on in (*system.checks.scores, *NEVER_WITH_ADVANTAGE):
            raise GM.rules_out(play.state.content.sentences.advantage.refusal.format(roll=self.on.capitalize()))
        play.mark(self.target, Modifier(self.label, self.on, self.amount, self.luck, until=self.expiry(play)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        detail = Modifier(self.label, self.on, self.amount, self.luck).describe(state)
        return f"gives {name} a modifier" + (f" ({detail})" if openly else "")

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        rolls, step = context.system.checks.modifiable, cls(one.id, "", "")
        label, amount = text("label", "Label, such as high ground"), number("amount", "Amount", -99, 99)
        yield Form(
            step,
            "Add a modifier",
            (label, choice("on", "To", (*rolls, *context.system.checks.scores)), amount, *_LASTS),
        )
        on, luck = (
            choice("on", "Roll", [r for r in rolls if r not in NEVER_WITH_ADVANTAGE]),
            FormField("luck", "Is", "choice", tuple((one, luck_word(context.state, one)) for one in get_args(Luck))),
        )
        yield Form(step, context.state.content.sentences.advantage.button, (label, on, luck, *_LASTS))


class RemoveEffect(TargetedRuling, tag="lift"):
    """Ends the condition of this name, or the modifiers with this label."""

    group = "Effects"
    common = 4
    for_several = True
    keywords = "remove clear lift cure condition status effect"

    name: Word

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        if self.name not in _removable(one):
            if implied := next((mark for mark in one.all(Implied) if mark.name == self.name), None):
                raise GM.rules_out(f"{one.name} has that {_ORIGINS[implied.origin]}")
            raise GM.rules_out(f"{one.name} has no condition or modifier {self.name!r}")
        remove_condition(play, self.target, self.name)
        play.unmark(self.target, *(mark for mark in play[self.target].all(Modifier) if mark.label == self.name))
        return ()

    def is_secret(self, state: Encounter) -> bool:
        return condition_of(state.content, self.name).secret

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"ends {_title(state.content, self.name) if openly else 'an effect'} on {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        for name in _removable(one):
            yield Form(cls(one.id, name), f"End: {_title(context.state.content, name)}")


def _removable(one: Combatant) -> list[str]:
    return list(dict.fromkeys([*(mark.name for mark in one.all(Condition)), *(m.label for m in one.all(Modifier))]))


def _title(content: Content, name: str) -> str:
    return condition_of(content, name).name or humanize(name)


class RemoveZone(Ruling, tag="lift_zone"):
    """Ends the zone of this condition that was laid last, of those that cover this tile if one is given."""

    group = "Effects"
    scope = "gm"

    name: Word
    at: Tile | None = None

    def enact(self, play: Play) -> Frames:
        named = [zone for zone in play.state.zones if zone.condition == self.name]
        if not (zones := [zone for zone in named if self.at is None or self.at in zone.tiles]):
            raise GM.rules_out(f"There is no zone of {humanize(self.name)}{' there' if named else ''}")
        end_zone(play, zones[-1])
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"ends a zone of {_title(state.content, self.name)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        """Each names a tile near the middle of its zone, which no later zone of that condition covers."""
        if not context.state.has_map:
            for name in dict.fromkeys(zone.condition for zone in reversed(context.state.zones)):
                yield Form(cls(name), f"End the zone of {_title(context.state.content, name)}")
            return
        covered: set[tuple[str, Tile]] = set()
        for zone in reversed(context.state.zones):
            if own := [tile for tile in zone.tiles if (zone.condition, tile) not in covered]:
                at, title = own[len(own) // 2], _title(context.state.content, zone.condition)
                yield Form(cls(zone.condition, at), f"End the zone of {title} at {list(at)}")
            covered.update((zone.condition, tile) for tile in zone.tiles)


class Surprise(Ruling, tag="surprise"):
    """Makes a whole side surprised (G21)."""

    group = "Fight"
    scope = "gm"
    keywords = "ambush"

    side: Word

    def enact(self, play: Play) -> Frames:
        caught = [one.id for one in play.state.fighters.values() if one.side == self.side]
        if not caught:
            raise GM.rules_out(f"There is no side {self.side!r}")
        for who in caught:
            add_condition(play, who, "surprised")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"has the {self.side} surprised"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.round <= 1 and (sides := dict.fromkeys(one.side for one in context.state.fighters.values())):
            yield Form(cls(""), "Surprise a side", (deliberate(choice("side", "Side", sides)),))


class Death(TargetedRuling, tag="death"):
    """Declares a combatant dead, or alive again. The dead stay down, whatever heals them (G12)."""

    group = "Effects"
    after_the_end = True
    common = 7
    for_several = True
    keywords = "kill slay die death revive resurrect"

    dead: bool = True

    def enact(self, play: Play) -> Frames:
        play.flag(self.target, "dead", self.dead)
        check_health(play, self.target)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"declares {name} {'dead' if self.dead else 'alive'}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id, not one.dead), "Declare alive" if one.dead else "Declare dead")
