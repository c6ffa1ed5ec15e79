"""How `action-points` answers the engine."""

from collections.abc import Iterator, Mapping
from typing import cast, get_args

from counterturn_domain.action_points import body, special_moves
from counterturn_domain.action_points.attacks import Attack
from counterturn_domain.action_points.content import (
    PARTS,
    Content,
    HouseRules,
    Part,
    Sheet,
    WeaponKind,
    content,
    house,
    sheet,
)
from counterturn_domain.action_points.defenses import dodge_score, parry_terms
from counterturn_domain.action_points.exchange import D20
from counterturn_domain.action_points.rulebook import A1, A3, A4, A10, A30
from counterturn_domain.action_points.strike import FollowUp, Strike, to_hit, weapon_of
from counterturn_domain.dice import Dice
from counterturn_domain.engine import content as common
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.enlisting import misspelled_condition
from counterturn_domain.engine.figures import Figure
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.gear import held_name, weapons_held
from counterturn_domain.engine.losses import lose
from counterturn_domain.engine.movement import Walk
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.readied import refill
from counterturn_domain.engine.rolls import rating, roll, score, total
from counterturn_domain.engine.rule import Objection, Objections, Term
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Encounter, Fighter, Hand
from counterturn_domain.engine.system import Meter, System
from counterturn_domain.recall import recalled


@recalled(1 << 12)
def _parts(stats: Sheet) -> list[tuple[Part, str, str, int]]:
    """Each with its gauge, its label and its full health."""
    return [(part, f"hp.{part}", spoken(part).capitalize(), stats.full_hp(part)) for part in PARTS]


@recalled(1 << 12)
def _pool(stats: Sheet) -> tuple[Term, ...]:
    return (
        A1.term("base", 20),
        A1.term("STR", stats.strength),
        A1.term("DEX", stats.dexterity),
        A1.term("END", 2 * stats.endurance),
        A1.term("athletics", 2 * stats.skill("athletics")),
        A1.term("bonus", stats.bonus_ap),
    )


class ActionPoints(System):
    name = "action-points"
    sheet = Sheet
    content = Content
    house_rules = HouseRules
    pool = "ap"
    moving = A4
    door_cost = Cost(2)
    modifiable = ("attack", "parry", "damage", "healing", "check", "initiative")
    scores = ("dodge", "armor", "speed", "pool")
    parts = PARTS
    reports = ("uses",)

    def content_faults(self, known: common.Content) -> Iterator[str]:
        assert isinstance(known, Content)
        for key, ability in known.abilities.items():
            for slip in misspelled_condition(self, ability.condition) if ability.condition else ():
                yield f"abilities.{key}: {slip}"
        for key, maneuver in known.maneuvers.items():
            if maneuver.needs not in (None, *get_args(WeaponKind), *known.weapons, *known.items):
                yield f"maneuvers.{key}: needs {maneuver.needs!r}, which is no weapon, kind of weapon or item"

    def faults(self, known: common.Content, stats: common.Sheet) -> Iterator[str]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        if stats.off_hand and not known.weapons[stats.off_hand].suits_off_hand:
            yield f"only a light or one-handed weapon goes in the off hand, not {stats.off_hand!r} (A6)"
        yield from special_moves.faults(known, stats)

    def gauges(self, known: common.Content, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(known, Content) and isinstance(stats, Sheet)
        return {
            "ap": max(0, total(_pool(stats))),
            **{f"hp.{part}": stats.full_hp(part) for part in PARTS},
            **{f"uses.{name}": most for name, most in special_moves.uses(known, stats).items()},
        }

    def meters(self, state: Encounter, one: Fighter) -> Iterator[Meter]:
        gauges, stats = one.gauges, sheet(one)
        yield Meter("ap", "AP", "pool", gauges["ap"], self.full_pool(one))
        for part, gauge, label, most in _parts(stats):
            yield Meter(gauge, label, "health", gauges[gauge], most, part, body.armor(one, part))
        yield Meter("pain", "Pain", "other", body.pain(state, one))
        for name, most in special_moves.uses(content(state), stats).items() if stats.special_moves else ():
            yield Meter(f"uses.{name}", spoken(name).capitalize(), "other", gauges[f"uses.{name}"], most)

    def figures(self, state: Encounter, one: Fighter) -> Iterator[Figure]:
        def attack(label: str, hand: Hand) -> Figure:
            item = one.held(hand)
            strike = Strike(one.id, "", "torso", hand, item.id if item else None)
            return Figure.adding(f"{label}, {weapon_of(state, item).name}", to_hit(state, strike), "d20")

        stats = sheet(one)
        yield Figure("AP", str(self.full_pool(one)), score(one, "pool", *_pool(stats)))
        yield attack("Attack", "main")
        yield Figure.adding("Dodge", dodge_score(state, one))
        for _, item in weapons_held(one):
            yield Figure.adding(f"Parry, {held_name(state, item)}", parry_terms(state, one, item), "d20")
        for name, most in special_moves.uses(content(state), stats).items():
            yield Figure(f"Uses of {spoken(name)}", str(most))
        if one.held("off"):
            yield attack("Off-hand attack", "off")

    def initiative(self, one: Fighter) -> tuple[Dice, Term]:
        return D20, A3.term("DEX", sheet(one).bonus("dex"))

    def checks(self, one: Fighter) -> list[str]:
        return list(dict.fromkeys(["str", "dex", "end", "athletics", *sheet(one).skills]))

    def check(self, play: Play, who: str, name: str, *, secret: bool) -> int:
        stats = sheet(play[who])
        bonuses = {"str": stats.bonus("str"), "dex": stats.bonus("dex"), "end": stats.endurance}
        term = GM.term(spoken(name), bonuses.get(name, stats.skill(name)))
        return roll(play, who, "check", D20, term, secret=secret).total

    def full_pool(self, one: Fighter) -> int:
        return rating(one, "pool", total(_pool(sheet(one))))

    def reserve(self, one: Fighter) -> int:
        """A parry, or without a weapon for one, a dodge."""
        return 5 if one.held("main") is None else 10

    def amount(self, points: int) -> str:
        return f"{points} AP"

    def note(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        if isinstance(step, Attack) and step.follows_up(scene):
            play.clear(scene.me.id, FollowUp)
        elif chance := scene.me.mark(FollowUp):
            lose(play, scene.me.id, chance, "by not taking it at once")

    def round_began(self, play: Play, who: str) -> None:
        if house(play.state).ap_refill == "round":
            refill(play, who)

    def turn_began(self, play: Play, who: str) -> None:
        if house(play.state).ap_refill == "turn":
            refill(play, who)

    def allowance(self, one: Fighter, spent: int) -> int:
        return body.speed(one) - spent

    def rooted(self, one: Fighter) -> Objections:
        return body.rooted(one)

    def unprovoked(self, state: Encounter, watcher: Fighter, actor: Fighter, step: Declaration) -> Objection:
        if isinstance(step, Walk):
            return A30.forbids("A step sets off nothing but a readied action")
        return A10.forbids(f"Only the target of an attack answers it, and {watcher.name} was none")

    def reach(self, state: Encounter, one: Fighter) -> int:
        return weapon_of(state, one.held("main")).range

    def bars_readying(self, state: Encounter) -> Objections:
        if not house(state).readied_actions:
            yield A30.forbids("This table does not play with readied actions")

    def harm(self, play: Play, who: str, terms: tuple[Term, ...], part: str | None = None) -> None:
        body.wound(play, who, terms, cast("Part", part or "torso"))

    def heal(self, play: Play, who: str, amount: int, part: str | None = None) -> None:
        body.mend(play, who, amount, cast("Part", part or "torso"))

    def reckon(self, play: Play, who: str) -> None:
        body.reckon(play, who)

    def vitality(self, one: Fighter) -> float:
        """The worse of head and torso. A ruined limb counts as half."""
        worst = 1.0
        for part, gauge, _, most in _parts(sheet(one)):
            left = one.gauges[gauge] / (most or 1)
            if part in ("head", "torso"):
                worst = min(worst, left)
            elif most and left < 1:
                worst = min(worst, 0.5 + left / 2)
        return worst

    def wounded_parts(self, one: Fighter) -> tuple[str, ...]:
        """By the share of each that is left. Among equals, those that put one down come first."""
        gauges = one.gauges
        left = {part: gauges[gauge] / most for part, gauge, _, most in _parts(sheet(one)) if gauges[gauge] < most}
        return tuple(sorted(left, key=left.__getitem__))

    def rest(self, play: Play, resting: list[Fighter], extra_uses: Mapping[str, int] | None) -> None:
        special_moves.rest(play, resting, extra_uses)
