"""How `counter-actions` answers the engine."""

from collections.abc import Iterator

from counterturn_domain.counter_actions import counters, health, moving, pool
from counterturn_domain.counter_actions.content import Content, HouseRules, Sheet, sheet
from counterturn_domain.counter_actions.powers import counter_chances
from counterturn_domain.counter_actions.rolls import D10, defense, feintable_roll, skill_term
from counterturn_domain.counter_actions.rulebook import C2, C3
from counterturn_domain.counter_actions.strike import Means, reduction, skill_for
from counterturn_domain.dice import Dice
from counterturn_domain.engine import content as common
from counterturn_domain.engine.conditions import Condition
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.enlisting import misspelled_condition
from counterturn_domain.engine.figures import Figure
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.gear import weapons_held
from counterturn_domain.engine.movement import Advance
from counterturn_domain.engine.paths import Gait
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.readied import refill
from counterturn_domain.engine.rolls import rating
from counterturn_domain.engine.rule import Objection, Objections, Term
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Encounter, Fighter, Hand, Mark, Slot
from counterturn_domain.engine.stimulus import Stimulus
from counterturn_domain.engine.system import Meter, System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.mistakes import suggestion


class CounterActions(System):
    name = "counter-actions"
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    pool = "actions"
    moving = C3
    door_cost = Cost(free=1)
    modifiable = ("attack", "defense", "damage", "healing", "check", "initiative")
    scores = ("reduction", "speed", "pool")
    has_kinds_of_action = True
    conditions = ("feinted", "defensive_stance")
    stances = ("defensive_stance",)
    reports = ("armor",)

    def content_faults(self, known: common.Content) -> Iterator[str]:
        assert isinstance(known, Content)
        for section, powers in (("spells", known.spells), ("abilities", known.abilities)):
            for key, power in powers.items():
                for slip in misspelled_condition(self, power.condition) if power.condition else ():
                    yield f"{section}.{key}: {slip}"

    def faults(self, known: common.Content, stats: common.Sheet) -> Iterator[str]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        for kind, listed, shelf in (
            ("spell", stats.spells, known.spells),
            ("ability", stats.abilities, known.abilities),
        ):
            yield from (
                f"there is no {kind} {key!r}{suggestion(key, list(shelf))}" for key in listed if key not in shelf
            )

    def gauges(self, known: common.Content, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return {"actions": stats.actions, "health": stats.health, "essence": stats.essence, "movement": stats.speed}

    def worn(self, stats: common.Sheet) -> Iterator[tuple[common.GearKind, str, Slot]]:
        assert isinstance(stats, Sheet)
        if stats.armor:
            yield "armor", stats.armor, "worn"

    def meters(self, state: Encounter, one: Fighter) -> Iterator[Meter]:
        gauges, stats = one.gauges, sheet(one)
        yield Meter("actions", "Actions", "pool", gauges["actions"], self.full_pool(one))
        yield Meter("movement", "Feet", "pool", gauges["movement"] if state.turn == one.id else 0, moving.speed(one))
        yield Meter("health", "Health", "health", gauges["health"], stats.health)
        yield Meter("essence", "Essence", "other", gauges["essence"], stats.essence)

    def figures(self, state: Encounter, one: Fighter) -> Iterator[Figure]:
        def attack(label: str, hand: Hand) -> Figure:
            weapon = Means.of(one, hand).weapon(state)
            return Figure.adding(f"{label}, {weapon.name}", [skill_term(one, skill_for(weapon, hand))], str(D10))

        dice, terms = defense(state, one)
        yield Figure("Actions", str(self.full_pool(one)))
        yield attack("Attack", "main")
        yield Figure.adding("Defense", terms, str(dice))
        yield Figure("Damage", Means.of(one).weapon(state).damage)
        yield Figure("Reduction", str(-reduction(state, one).value))
        yield Figure("Feet a turn", str(moving.speed(one)))
        if one.held("off"):
            yield attack("Off-hand attack", "off")

    def apparent(self, state: Encounter, one: Fighter) -> tuple[str, ...]:
        return ("jammed",) if any(item.gauges.get("jammed") for _, item in weapons_held(one)) else ()

    def initiative(self, one: Fighter) -> tuple[Dice, Term]:
        return D10, C2.term("reaction", sheet(one).instincts.get("reaction", 0))

    def checks(self, one: Fighter) -> list[str]:
        return list(dict.fromkeys(["perception", "reaction", *sheet(one).instincts, *sheet(one).skills]))

    def check(self, play: Play, who: str, name: str, *, secret: bool) -> int:
        stats = sheet(play[who])
        term = GM.term(spoken(name), (stats.instincts | stats.skills).get(name, 0))
        return feintable_roll(play, who, "check", term, secret=secret).total

    def full_pool(self, one: Fighter) -> int:
        return rating(one, "pool", sheet(one).actions)

    def amount(self, points: int) -> str:
        return f"{points} action{'' if points == 1 else 's'}"

    def due(self, scene: Scene, cost: Cost) -> int:
        return pool.due(scene.me, cost)

    def unaffordable(self, scene: Scene, step: Declaration, cost: Cost) -> Objections:
        return pool.full_turn_objections(scene, step) if cost.full_turn else super().unaffordable(scene, step, cost)

    def pay(self, play: Play, scene: Scene, cost: Cost) -> None:
        pool.pay(play, scene, cost)

    def forfeit(self, scene: Scene, step: Declaration) -> Mark | None:
        """What is put to the GM on a turn counts once it has a price, so it is warned of too."""
        return pool.task_ended_by(scene, step) if step.counts or scene.question is None else None

    def note(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        pool.note(play, scene, step, cost)

    def round_began(self, play: Play, who: str) -> None:
        refill(play, who)

    def turn_began(self, play: Play, who: str) -> None:
        play.set(who, "movement", moving.speed(play[who]))
        stances = [mark for mark in play[who].all(Condition) if mark.name in self.stances and mark.until is None]
        play.unmark(who, *stances)

    def allowance(self, one: Fighter, spent: int) -> int:
        return one.gauges["movement"]

    def rooted(self, one: Fighter) -> Objections:
        return moving.rooted(one)

    def gait(self, scene: Scene) -> Gait:
        return moving.gait(scene, super().gait(scene))

    def stepped(self, play: Play, who: str, feet: int, way: Tile) -> None:
        moving.stepped(play, who, feet, way)

    def leaving(self, play: Play, move: Advance) -> Frames:
        return counters.leaving(play, move)

    def provokes(self, scene: Scene, path: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return tuple(counters.provoking(scene.state, scene.me, path))

    def offers(self, play: Play, stimulus: Stimulus) -> Frames:
        side = play[stimulus.who].side
        enemies = [one for one in play.state.fighters.values() if one.side != side]
        chances = [*counters.feint_chances(play, enemies, stimulus), *counter_chances(play, enemies, stimulus)]
        return [chance for one in play.state.order for chance in chances if chance.who == one.id] if chances else ()

    def unprovoked(self, state: Encounter, watcher: Fighter, actor: Fighter, step: Declaration) -> Objection:
        return counters.unprovoked(state, watcher, actor, step)

    def reach(self, state: Encounter, one: Fighter) -> int:
        return Means.of(one).weapon(state).range

    def harm(self, play: Play, who: str, terms: tuple[Term, ...], part: str | None = None) -> None:
        health.wound(play, who, terms)

    def heal(self, play: Play, who: str, amount: int, part: str | None = None) -> None:
        health.mend(play, who, amount)

    def reckon(self, play: Play, who: str) -> None:
        health.reckon(play, who)

    def vitality(self, one: Fighter) -> float:
        return one.gauges["health"] / max(1, sheet(one).health)
