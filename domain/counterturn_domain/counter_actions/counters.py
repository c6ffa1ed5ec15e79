"""The advantage attack and the feint, and what bars any counter action (C24, C31)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from counterturn_domain.counter_actions.armor import busy_donning
from counterturn_domain.counter_actions.melee import engaged_with, in_melee_reach, keeps_engagement, melee_reach
from counterturn_domain.counter_actions.pool import did
from counterturn_domain.counter_actions.rulebook import C1, C18, C24, C31
from counterturn_domain.counter_actions.strike import Means, Strike, launch, prospect
from counterturn_domain.engine.conditions import afflict, has
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.hints import Hint
from counterturn_domain.engine.movement import Advance, Walk
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.prompts import Question
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.space import sees
from counterturn_domain.engine.state import Encounter, Fighter, Mark, in_turn_order
from counterturn_domain.engine.stimulus import Stimulus
from counterturn_domain.grid.geometry import Tile, footprint
from counterturn_domain.recall import recalled


class CounterChance(Question):
    def barred(self, play: Play) -> Objections:
        if play.state.turn == self.who:
            yield C1.forbids(f"It is {play[self.who].name}'s own turn")
        yield from busy_donning(play[self.who])


class AgainstEnemy(CounterChance):
    enemy: str

    def others(self) -> tuple[str, ...]:
        return (self.enemy,)

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        if not sees(play.state, play[self.who], play[self.enemy]):
            raise G18.rules_out(f"{play[self.who].name} no longer sees the enemy")
        if play[self.enemy].down:
            yield G18.forbids(f"{play[self.enemy].name} has gone down")


class Answer(Declaration):
    group = "Answer"
    on_turn = False


class TookAdvantage(Mark, tag="took_advantage"):
    of: str


class AdvantageAttack(Answer, tag="advantage_attack"):
    rule = C24
    verb = "makes an advantage attack"
    purposes = ("attack",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def reveals(self, scene: Scene) -> bool:
        return True

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, enemy = scene.me, scene.asked(Advantage).enemy
        play.mark(me.id, TookAdvantage(enemy, until=play.state.this_round))
        return launch(play, Strike(me.id, enemy, Means.of(me)), engages=False)

    def hint(self, scene: Scene) -> Hint | None:
        return prospect(scene.me, Means.of(scene.me).weapon(scene.state))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), f"Attack with {Means.of(scene.me).weapon(scene.state).name}")


class Advantage(AgainstEnemy, tag="advantage_attack"):
    answers = (AdvantageAttack,)
    orders = {"ask": (), "never": (), "always": (AdvantageAttack,)}
    declining = "Let them go"

    move: Advance

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        state, me, enemy = play.state, play[self.who], play[self.enemy]
        if not (self.move.goes_on(play) and escapes(state, me, enemy, self.move.path[0])):
            yield G18.forbids(f"{enemy.name} is no longer leaving {me.name}'s reach")
        if did(enemy, "disengage"):
            yield C18.forbids(f"{enemy.name} has disengaged")
        if engaged_with(state, enemy) == me.id:
            yield C24.forbids(f"{enemy.name} is engaged with {me.name}")
        if any(mark.of == enemy.id for mark in me.all(TookAdvantage)):
            yield C24.forbids(f"{me.name} has had an advantage attack on {enemy.name} this round")

    def wording(self, scene: Scene) -> str:
        return f"{scene.name(self.enemy)} is leaving {scene.me.name}'s reach."


def escapes(state: Encounter, watcher: Fighter, mover: Fighter, to: Tile) -> bool:
    return (
        watcher.side != mover.side
        and in_melee_reach(state, watcher, mover.tiles)
        and not in_melee_reach(state, watcher, footprint(to, mover.size))
        and sees(state, watcher, mover)
    )


def leaving(play: Play, move: Advance) -> Frames:
    state, mover = play.state, play[move.who]
    left = [one for one in state.fighters.values() if escapes(state, one, mover, move.path[0])]
    return [Advantage(mover.id, replace(move, chain=()), who=one.id) for one in in_turn_order(left)]


def provoking(state: Encounter, me: Fighter, path: tuple[Tile, ...]) -> Iterator[Tile]:
    """Judged from what is plain to see: whether an enemy has an action left is not."""
    engaged = state.fighters.get(engaged_with(state, me) or "")
    for here, step in () if did(me, "disengage") else pairwise((me.at, *path)):
        if any(one is not engaged for one in _left_behind(state, me.id, here, step)):
            yield here
        if engaged and not keeps_engagement(state, engaged, footprint(step, me.size)):
            engaged = None


@recalled(1 << 9)
def _left_behind(state: Encounter, who: str, here: Tile, step: Tile) -> list[Fighter]:
    """Routes are asked for all at once, and share most of their steps."""
    mover = replace(state.fighters[who], at=here)
    return [one for one in _reaching(state, who, here) if escapes(state, one, mover, step)]


@recalled(1 << 9)
def _reaching(state: Encounter, who: str, here: Tile) -> list[Fighter]:
    side, tiles = state.fighters[who].side, footprint(here, state.fighters[who].size)
    return [one for one in state.fighters.values() if one.side != side and in_melee_reach(state, one, tiles)]


class Feint(Answer, tag="feint"):
    rule = C31
    verb = "feints"
    purposes = ("hinder",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(2)

    def perform(self, play: Play, scene: Scene) -> Frames:
        afflict(play, scene.asked(FeintChance).enemy, "feinted")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Feint")


class FeintChance(AgainstEnemy, tag="feint"):
    answers = (Feint,)

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        me, enemy = play[self.who], play[self.enemy]
        if not in_melee_reach(play.state, me, enemy.tiles):
            yield G18.forbids(f"{enemy.name} is no longer in {me.name}'s reach")
        if has(enemy, "feinted"):
            yield C31.forbids(f"{enemy.name} is feinted already")

    def wording(self, scene: Scene) -> str:
        return f"{scene.name(self.enemy)} attacks within {scene.me.name}'s reach. A feint makes the roll unlucky."


def feint_chances(play: Play, enemies: list[Fighter], stimulus: Stimulus) -> Iterator[FeintChance]:
    state, tiles = play.state, play[stimulus.who].tiles
    for watcher in enemies if stimulus.attacks else ():
        if in_melee_reach(state, watcher, tiles) and stimulus.sets_off(play, watcher, "attacks"):
            yield FeintChance(stimulus.who, who=watcher.id)


def unprovoked(state: Encounter, watcher: Fighter, actor: Fighter, step: Declaration) -> Objection:
    rule = C24 if isinstance(step, Walk) else C31
    if watcher.side == actor.side:
        return rule.forbids(f"{actor.name} is an ally")
    if melee_reach(state, watcher) is None:
        return rule.forbids(f"{watcher.name} holds a ranged weapon, and so has no melee reach")
    if isinstance(step, Walk):
        return rule.forbids(f"No step took {actor.name} from inside {watcher.name}'s melee reach to outside it")
    if not in_melee_reach(state, watcher, actor.tiles):
        return rule.forbids(f"{actor.name} was not in {watcher.name}'s melee reach")
    return rule.forbids("It rolled no attack die")
