"""Dodging and parrying (A12 to A16, A18, A21)."""

from collections.abc import Iterable

from counterturn_domain.action_points.body import move_objections, pain_term
from counterturn_domain.action_points.content import sheet
from counterturn_domain.action_points.rulebook import A12, A13, A14, A15, A16, A18, A21
from counterturn_domain.action_points.strike import LastAim, Strike, attack_bonus, struck_with, weapon_of
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form, tile_among
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.displacing import bump, displace
from counterturn_domain.engine.mechanics.gear import in_hand, weapons_held
from counterturn_domain.engine.mechanics.rolls import score, total
from counterturn_domain.engine.model.hints import Hint, odds
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import NOWHERE, Tile, footprint

_USUAL_ATTACK_BONUS = 4
"""What hints assume, since the true one is the attacker's secret."""


class StrikeQuestion(Question):
    """The base of the prompts that are about one strike."""

    strike: Strike

    def others(self) -> tuple[str, ...]:
        return self.strike.attacker, self.strike.target


class DodgedFrom(Mark, tag="dodged_from"):
    """A tile that its bearer has dodged out of, and cannot dodge back to (A13)."""

    tile: Tile

    def describe(self, state: Encounter) -> str:
        return f"cannot dodge back to {list(self.tile)}"


class StrikeAnswer(Declaration):
    """The base of the answers to a strike. None counts as "your very next declaration" (A20)."""

    group = "Answer"
    on_turn = False
    counts = False


class Dodge(StrikeAnswer, tag="dodge"):
    """Defends by moving to an adjacent tile, if the attack misses (A12)."""

    rule = A12
    verb = "dodges"
    purposes = ("defend",)

    to: Tile = NOWHERE

    def cost(self, scene: Scene) -> Cost:
        return Cost(5)

    def objections(self, scene: Scene) -> Objections:
        return move_objections(scene.me)

    def aim(self, scene: Scene) -> Objections:
        me = scene.me
        if self.to == NOWHERE:
            scene.state.space.refuse(A12.rules_out(f"Say to which tile {me.name} goes"))
            return
        if self.to not in scene.state.space.steps_from(me.at, me.size):
            raise A12.rules_out(f"{list(self.to)} is not one step from {me.name}")
        if there := scene.state.space.standing_on(me, self.to):
            raise A12.rules_out(f"{there[0].name} is on that tile")
        entered = set(footprint(self.to, me.size)) - set(me.tiles)
        if any(mark.tile in entered for mark in me.all(DodgedFrom)):
            yield A13.forbids(f"{me.name} has dodged out of that tile already")

    def phrase(self, scene: Scene) -> str:
        return "tries to dodge"

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("defend", odds(total(dodge_score(scene.state, scene.me)) - 10 - _USUAL_ATTACK_BONUS, 20))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        tiles = scene.state.space.steps_from(scene.me.at, scene.me.size)
        yield Form(cls(), "Dodge", (tile_among("to", "Tile", tiles),))


class Parry(StrikeAnswer, tag="parry"):
    """Defends with a weapon, by a roll against the attack (A14)."""

    rule = A14
    verb = "parries"
    purposes = ("defend",)

    hand: Hand | None = None

    def weapon(self, state: Encounter, me: Combatant) -> Item | None:
        return in_hand(state, me, self.hand) if self.hand else me.held("main") or me.held("off")

    def cost(self, scene: Scene) -> Cost:
        return Cost(10)

    def objections(self, scene: Scene) -> Objections:
        if self.weapon(scene.state, scene.me) is None:
            raise A14.rules_out(f"{scene.me.name} has no weapon there, and a fist cannot parry")
        if isinstance(scene.question, StrikeQuestion) and scene.question.strike.counter:
            yield A18.forbids("A counter attack cannot be parried")

    def phrase(self, scene: Scene) -> str:
        return f"tries to parry with the {weapon_of(scene.state, self.weapon(scene.state, scene.me)).name}"

    def hint(self, scene: Scene) -> Hint | None:
        if (weapon := self.weapon(scene.state, scene.me)) is None:
            return None
        if not isinstance(asked := scene.question, StrikeQuestion):
            terms = parry_terms(scene.state, scene.me, weapon)
        elif asked.strike.attacker in scene.state.fighters:
            terms = parry_score(scene.state, asked.strike, weapon)
        else:
            return None
        return Hint("defend", odds(total(terms) - _USUAL_ATTACK_BONUS, 20))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        held = list(weapons_held(scene.me))
        for hand, item in held:
            where = " (off hand)" if hand == "off" else ""
            yield Form(cls(hand), f"Parry with {scene.state.name_of(item)}{where}")
        if not held:
            yield Form(cls(), "Parry")


def dodge_score(state: Encounter, me: Combatant) -> tuple[Term, ...]:
    stats = sheet(me)
    base = 10 + stats.bonus("dex") if stats.dodge is None else stats.dodge
    return score(me, "dodge", A12.term("dodge", base), pain_term(state, me))


def aims_again(state: Encounter, strike: Strike) -> bool:
    """Whether the attacker's last attack was at the same part of the same target (A16)."""
    attacker = state.fighters.get(strike.attacker)
    return bool(strike.part and attacker and attacker.mark(LastAim) == LastAim(strike.target, strike.part))


def parry_score(state: Encounter, strike: Strike, item: Item, *, same_part: bool = False) -> list[Term]:
    """The terms of a parry of this strike. `same_part` is for a side's knowledge, which lacks a foe's last aim."""
    me, against = state.fighters[strike.target], []
    if struck_with(state, strike).ranged:
        against.append(A15.term("against a ranged weapon", -10))
    if same_part or aims_again(state, strike):
        against.append(A16.term("the same part again", 2))
    return parry_terms(state, me, item, against)


def parry_terms(state: Encounter, me: Combatant, item: Item, against: Iterable[Term] = ()) -> list[Term]:
    """The terms of a parry with this weapon (A15). `against` holds those that depend on the strike."""
    weapon = weapon_of(state, item)
    handling = (-2 if weapon.ranged else 0) if weapon.parry is None else weapon.parry
    terms = [
        *attack_bonus(me, weapon),
        A15.term("parrying", -5),
        A15.term(f"{weapon.name}'s parry", handling),
        A15.term("parry bonus", sheet(me).parry_bonus),
        pain_term(state, me),
        *against,
    ]
    if (off := me.held("off")) and (second := weapon_of(state, off)).kind == "light":
        terms.append(A21.term(f"{second.name} in the off hand", max(0, sheet(me).bonus(second.stat))))
    return terms


def sidestep(play: Play, who: str, to: Tile) -> None:
    """Moves one who has dodged to the tile that they chose, if they can get there (A12)."""
    me = play[who]
    if to != NOWHERE and not bump(play, who, to) and displace(play, who, to, "dodge"):
        for tile in sorted(set(me.tiles) - set(play[who].tiles)):
            play.mark(who, DodgedFrom(tile, until=me.next_turn("turn_start")))
