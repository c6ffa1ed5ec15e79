"""Every roll and every score: labeled terms, the GM's modifiers, luck, and real dice."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.dice import Dice
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.events.records import Source
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.interrupts.prompts import Question, take_reply
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.roll_modifiers import (
    flat_terms,
    luck_terms,
    modifiers_on,
    scale_terms,
    term_of,
)
from counterturn_domain.engine.model.conditions import score_terms, with_conditions
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.knowledge import witnesses
from counterturn_domain.engine.model.luck import ADVANTAGE, DISADVANTAGE, Luck
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.stack import RollResult
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark, SpareDie, Stake
from counterturn_domain.engine.model.table import KeyKind
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G14, GM
from counterturn_domain.engine.scene import Scene

NEVER_WITH_ADVANTAGE = ("damage", "healing")
BONUS = "bonus"
"""The purpose of the dice that a condition or an ability adds to another roll."""

_value = attrgetter("value")


class Modifier(Mark, tag="modifier"):
    """A bonus, a penalty, advantage or disadvantage that the GM has put on one kind of roll or score."""

    label: str
    on: str
    amount: int = 0
    luck: Luck | None = None

    def describe(self, state: Encounter) -> str:
        effects = [f"{self.amount:+}"] * bool(self.amount) + ([luck_word(state, self.luck)] if self.luck else [])
        return f"{self.label}: {self.on} {' and '.join(effects)}"

    def stake(self, state: Encounter) -> Stake:
        return Stake(f"the modifier ({self.describe(state)})", GM)


def luck_word(state: Encounter, luck: Luck) -> str:
    """What the encounter's rule system calls advantage, or disadvantage."""
    words = state.content.sentences.advantage
    return words.better if luck == ADVANTAGE else words.worse


def score(one: Combatant, purpose: str, *terms: Term) -> tuple[Term, ...]:
    """The terms of a number with the GM's modifiers and its conditions' added, less those that are 0."""
    for mark in one.marks:
        if isinstance(mark, Modifier) and mark.on == purpose:
            terms += (GM.term(mark.label, mark.amount),)
    if one.marks:
        terms += score_terms(one, purpose, total(terms))
    return tuple(filter(_value, terms))


def score_total(one: Combatant, purpose: str, base: int) -> int:
    """What a `score` comes to, and at least 0, for where nobody is shown its terms."""
    for mark in one.marks:
        if type(mark) is Modifier and mark.on == purpose:
            base += mark.amount
    return with_conditions(one, purpose, base)


def total(terms: Iterable[Term]) -> int:
    return sum(map(_value, terms))


def roll(
    play: Play,
    who: str,
    purpose: str,
    dice: Dice,
    *terms: Term,
    luck: Iterable[Term] = (),
    secret: bool = False,
    occasion: Occasion | None = None,
    applied: Sequence[Applied] | None = None,
    title: str = "",
) -> RollResult:
    """Rolls dice, adds the terms and the modifiers of the GM and of conditions, and logs it. Call it from a frame.

    If the roller uses real dice, the frame waits for them and runs again. `luck` holds a 1 for each thing that gives
    advantage, and a -1 for each that gives disadvantage. Conditions test the `occasion`, unless the caller has found
    what is `applied`. Their dice are thrown after the roll's own, and logged as rolls of their own.
    """
    if play.kept and (play.kept[0].who, play.kept[0].purpose) == (who, purpose):
        play.results.append(play.kept.pop(0))
        return play.results[-1]
    roller, lucks = play.state.fighters.get(who), tuple(luck)
    if applied is None:
        applied = modifiers_on(play, roller, purpose, occasion) if roller else ()
    if roller:
        if roller.mark(Modifier):
            terms += tuple(ruled_terms(roller, purpose))
            lucks += tuple(_luck_of(roller, purpose))
        terms = tuple(filter(_value, terms))
    if applied:
        terms += flat_terms(applied)
        lucks += () if purpose in NEVER_WITH_ADVANTAGE else luck_terms(applied)
    ways = {term.value for term in lucks}
    net: Luck | None = ADVANTAGE if ways == {1} else DISADVANTAGE if ways == {-1} else None
    extra = [(it, replace(one, flat=0)) for it in applied for one in it.dice] if applied else ()
    wanted = [(purpose, dice, net), *[(BONUS, one, None) for _, one in extra]]
    own, *bonuses = _throw(play, who, wanted, title or purpose, secret=secret)
    if applied:
        terms += tuple([term_of(it, bonus.natural) for (it, _), bonus in zip(extra, bonuses, strict=True)])
        terms += scale_terms(applied, own.total + total(terms))
    result = RollResult(who, purpose, own.natural, own.total + total(terms))
    for event in (replace(own, total=result.total, terms=terms, lucks=lucks, title=title), *bonuses):
        play.emit(event, "gm" if secret else "sight" if roller else "everybody")
    play.results.append(result)
    return result


def ruled_terms(one: Combatant, purpose: str) -> list[Term]:
    """What the GM's modifiers add to a roll."""
    return [GM.term(mark.label, mark.amount) for mark in one.all(Modifier) if mark.on == purpose]


def _throw(
    play: Play, who: str, wanted: list[tuple[str, Dice, Luck | None]], title: str, *, secret: bool
) -> list[Rolled]:
    """Throws the dice of several rolls at once, so that real ones are asked for once. The events have no terms yet."""
    roller, unused = play.state.fighters.get(who), list(play.spare)
    chain: KeyKind = "secret" if secret or not seen_by_every_seat(play, roller) else "open"
    throws, needed = [], list[int]()
    for purpose, dice, net in wanted:
        sides = dice.sides * (2 if net else 1)
        spare = _take_spare(unused, who, purpose, sides) if unused else {}
        needed += [die for place, die in enumerate(sides) if place not in spare] if spare else sides
        throws.append((purpose, dice, net, sides, spare))
    fresh, source, first = _faces(play, None if secret else roller, title, tuple(needed), chain)
    play.spare, unkept, events = unused, iter(fresh), []
    for purpose, dice, net, sides, spare in throws:
        faces = tuple([spare[place] if place in spare else next(unkept) for place in range(len(sides))])
        natural, drawn = _natural(dice, faces, net), len(sides) - len(spare)
        event = Rolled(who, purpose, str(dice), sides, faces, natural, natural + dice.flat, source, luck=net)
        if drawn and first is not None:
            event, first = replace(event, chain=chain, first=first), first + drawn
        events.append(replace(event, kept=tuple(spare), source=source if drawn else "kept") if spare else event)
    return events


def _natural(dice: Dice, faces: tuple[int, ...], luck: Luck | None) -> int:
    """What the faces come to. With luck they are two throws, of which the better or the worse counts."""
    if luck is None:
        return dice.natural(faces)
    count, counting = len(dice.sides), max if luck == ADVANTAGE else min
    return counting(dice.natural(faces[:count]), dice.natural(faces[count:]))


def _take_spare(unused: list[SpareDie], who: str, purpose: str, sides: tuple[int, ...]) -> dict[int, int]:
    """Takes the dice of a roll that an amendment has kept, and returns their faces by their place in it."""
    found = {}
    for place, wanted in enumerate(sides):
        if die := next((die for die in unused if (die.who, die.purpose, die.sides) == (who, purpose, wanted)), None):
            unused.remove(die)
            found[place] = die.face
    return found


def _luck_of(one: Combatant, purpose: str) -> Iterable[Term]:
    for mark in one.all(Modifier):
        if mark.on == purpose and mark.luck:
            yield GM.term(mark.label, 1 if mark.luck == ADVANTAGE else -1)


def seen_by_every_seat(play: Play, roller: Combatant | None) -> bool:
    """Whether every seat sees the roller. Only then is the open key used, since it is revealed to them all."""
    seated = {PARTY, *map(play.table.side_of, play.table.seats.values())}
    return roller is None or seated <= witnesses(play.state, roller)


def _faces(
    play: Play, roller: Combatant | None, purpose: str, sides: tuple[int, ...], chain: KeyKind
) -> tuple[tuple[int, ...], Source, int | None]:
    if not sides:
        return (), "rolled", None
    answer = take_reply(play).step if play.reply is not None else None
    if isinstance(answer, EnterDice) and len(answer.faces) == len(sides):
        return answer.faces, "entered", None
    # Too few were asked for if an undo has since dropped those that an amendment kept. Then all are asked for.
    if roller and (isinstance(answer, EnterDice) or (answer is None and _rolls_real_dice(play, roller))):
        question = RealDice(purpose, sides, who=roller.id)
        raise question.suspension([Form(EnterDice(()), "")])
    if play.dice_source.scripted:
        return play.dice_source.take(sides), "entered", None
    faces, first = play.dice_source.draw(chain, sides)
    return faces, "rolled", first


def _rolls_real_dice(play: Play, roller: Combatant) -> bool:
    order = play.table.order_for(play.state, roller.id, "dice")
    return play.state.house_rules.entered_dice and order is not None and order.answer == "entered"


class EnterDice(Declaration, tag="enter_dice"):
    """The answer that gives the faces of real dice."""

    rule = G14
    verb = "enters dice"
    group = "Answer"
    on_turn = False
    counts = False

    faces: Annotated[tuple[int, ...], Meta(max_length=2_000)]

    def aim(self, scene: Scene) -> Objections:
        sides = scene.asked(RealDice).sides
        if len(self.faces) != len(sides):
            raise G14.rules_out(f"This roll takes {len(sides)} dice, not {len(self.faces)}")
        for shown, die in zip(self.faces, sides, strict=True):
            if not 1 <= shown <= die:
                raise G14.rules_out(f"A d{die} cannot show {shown}")
        yield from ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        asked = scene.asked(RealDice)
        field = FormField("faces", asked.purpose.capitalize(), "faces", sides=asked.sides)
        yield Form(cls((1,) * len(asked.sides)), "Enter dice", (field,))


class RealDice(Question, tag="roll"):
    """Asks for the faces of real dice, from within whichever stage rolls. To pass is to have the server roll."""

    answers = (EnterDice,)
    orders = {}
    declining = "Roll for me"
    evident = True

    purpose: str
    sides: tuple[int, ...]

    def wording(self, scene: Scene) -> str:
        return f"Roll {', '.join(f'd{die}' for die in self.sides)} for {scene.me.name}'s {self.purpose}."
