"""What an ability is good for, as the bot is told: whom it would help or harm by how much, and how to aim it."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import caught, spares_owner
from counterturn_domain.engine.abilities.casting.aiming import reach_in
from counterturn_domain.engine.abilities.casting.listed_areas import is_listed
from counterturn_domain.engine.abilities.casting.payment import Price, price_of
from counterturn_domain.engine.abilities.effects.amounts import effects_at_rank
from counterturn_domain.engine.abilities.for_the_bot.appraisal import STRANGER, Appraiser
from counterturn_domain.engine.abilities.for_the_bot.footing import best_tile
from counterturn_domain.engine.abilities.for_the_bot.worths import BLOW
from counterturn_domain.engine.abilities.outlines import Outline
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model import effects as fx
from counterturn_domain.engine.model.amounts import read_amount
from counterturn_domain.engine.model.hints import Hint, Purpose, odds
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import PLACED
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, steps_between

_UNOPPOSED = 0.8
"""The share of its amount that is expected of what no attack has to bring home."""
_MOST_RANKS = 9
_SOON_BACK = ("turn_start", "round_start")


def is_limited(scene: Scene, outline: Outline, price: Price) -> bool:
    """Whether an ability spends something that does not come back by itself within the fight."""
    own, uses = scene.me.sheet.gauges, outline.ability.uses
    spends = any(gauge not in own or own[gauge].refills not in _SOON_BACK for gauge in price.gauges)
    return spends or bool(uses and uses.per not in ("turn", "round"))


def is_plain(scene: Scene, outline: Outline) -> bool:
    """Whether it is written in shorthand, to harm or heal one target or a burst. Any target is then as good as any."""
    ability, area = outline.ability, outline.aimed_area
    if outline.written.effects or outline.written.when or ability.targets > 1 or ability.per_rank or ability.affects:
        return False
    if any(name in scene.state.content.conditions for name in outline.conditions):
        return False
    return area is None or (area.shape == "burst" and area.affects is None)


def plain_hint(scene: Scene, outline: Outline) -> Hint | None:
    if outline.intent != "harm" and not outline.heals:
        return None
    area, condition = outline.aimed_area, next(iter(outline.conditions), None)
    worth = _plain_worth(scene, outline.ability.effects, _UNOPPOSED)
    return Hint(
        "attack" if outline.intent == "harm" else "heal", worth, outline.reach, area.size if area else None, condition
    )


def _plain_worth(scene: Scene, effects: fx.Effects, share: float) -> float:
    checks, worth = scene.system.checks, 0.0
    for effect in effects:
        match effect:
            case fx.Damage() | fx.Heal():
                worth += share * read_amount(effect.amount).dice.average
            case fx.Attack(using=str(using)):
                worth += _plain_worth(scene, effect.hit, odds(checks.bonus(scene.me, using) - 1, max(checks.die.sides)))
            case fx.Check():
                worth += _plain_worth(scene, effect.failed, share)
    return worth


def appraised_hint(
    scene: Scene, outline: Outline, context: Context, ranks: Sequence[int], *, free: bool = True
) -> Hint:
    """The hint of any ability, at the best of these ranks. Unless it is `free`, it is aimed as the context says."""
    occasion = context.occasion
    told = (subject := scene.state.fighters.get(occasion.subject or "")) and subject.side == scene.me.side
    amount = occasion.amount if told and occasion.when in ("harming", "harmed") else int(BLOW)
    context = replace(context, occasion=replace(occasion, margin=0, amount=amount))  # The rest are secrets.
    hints = {rank: _Aiming(scene, outline, replace(context, rank=rank), free).hint() for rank in ranks[:_MOST_RANKS]}
    if len(hints) == 1:
        return hints[ranks[0]]

    def net(rank: int) -> float:
        hint, price = hints[rank], price_of(scene, outline.ability, rank)
        gains = hint.gains.values()
        whole = (hint.gain or 0) + (max(gains, default=0) if outline.takes_target else sum(gains))
        return whole - sum(price.gauges.values()) - BLOW * price.pools.pool / max(1, scene.me.gauges[pool])

    pool = scene.system.economy.pool
    best = max(hints, key=net)
    return replace(hints[best], aim={**hints[best].aim, "rank": best})


class _Aiming:
    """Works out one ability's hint at one rank."""

    def __init__(self, scene: Scene, outline: Outline, context: Context, free: bool) -> None:
        self._scene, self._outline, self._context, self._free = scene, outline, context, free
        self._effects = effects_at_rank(outline.ability, context.rank)
        every = fx.flattened(self._effects)
        self._heals = any(isinstance(one, fx.Heal) and not one.temporary for one in every)
        self._weapon = _weapon_hint(scene) if outline.attacks else Hint("attack")
        self._escape = max((self._gain_of_moving(one) for one in every if isinstance(one, fx.Move)), default=0)
        self._alone = self._gain(None)

    def _gain_of_moving(self, move: fx.Move) -> float:
        if move.how not in ("walk", "teleport"):
            return 0
        space, me = self._scene.state.space, self._scene.me
        near = space.tiles_within(me.at, int(read_amount(move.feet).dice.average))
        return best_tile(self._scene, (tile for tile in near if space.vacant(me, tile)))[1]

    def _gain(self, target: str | None) -> float:
        aims_area = self._outline.aimed_area is not None
        appraiser = Appraiser(self._scene, weapon=self._weapon.worth, escape=self._escape, aims_area=aims_area)
        return appraiser.gain(self._effects, replace(self._context, target=target))

    def hint(self) -> Hint:
        scene, outline, area = self._scene, self._outline, self._outline.aimed_area
        worth = self._gain(STRANGER) - self._alone
        reach = reach_in(scene.system, scene.state, scene.me, outline, automatic=False) or 0
        if area and area.shape not in PLACED:
            reach = area.size
        purpose: Purpose = "attack" if worth > 0 and (outline.is_aimed or area or outline.wounds) else "aid"
        at, gains = self._aimed(reach)
        price = price_of(scene, outline.ability, self._context.rank)
        alone = self._alone - price.gauges.get("health", 0) / max(0.1, scene.system.health.vitality(scene.me)) / 2
        if purpose == "aid" and self._heals and outline.ability.when is None:
            purpose, worth = "heal", -worth
            gains, alone = (gains, alone) if outline.is_aimed or area else ({scene.me.id: alone}, 0)
        rounded = {who: round(gain, 1) for who, gain in gains.items()}
        hint = Hint(
            purpose, round(max(0, worth), 1), reach, area.size if area else None, gain=round(alone, 1), gains=rounded
        )
        return replace(hint, aim={"at": at}) if at else hint

    def _aimed(self, reach: int) -> tuple[Tile | None, dict[str, float]]:
        """The tile to aim at, if there is one to choose, and the gain of each creature that it could fall on."""
        scene, context, area = self._scene, self._context, self._outline.aimed_area
        if area and (area.shape == "around" or not self._free):
            gains = self._gains(caught(scene.system, scene.state, context, area))
            return None, {} if self._harms_an_ally(gains) else gains
        if area:
            return self._best_tile(area, reach)
        if not self._outline.takes_target:
            return None, {}
        return None, self._gains([one.id for one in self._near(reach)] if self._free else [context.target or ""])

    def _near(self, feet: int) -> list[Combatant]:
        return [it for it in self._scene.state.space.nearby(self._scene.me, feet) if not it.dead]

    def _gains(self, ids: list[str]) -> dict[str, float]:
        return {who: self._gain(who) - self._alone for who in ids if who in self._scene.state.fighters}

    def _harms_an_ally(self, gains: dict[str, float]) -> bool:
        fighters, side = self._scene.state.fighters, self._scene.me.side
        return any(gain < 0 and fighters[who].side == side for who, gain in gains.items())

    def _best_tile(self, area: fx.Area, reach: int) -> tuple[Tile | None, dict[str, float]]:
        """The aim that gains the most, and harms no ally. With no map, the gain of each whom it could list."""
        scene, space, me = self._scene, self._scene.state.space, self._scene.me
        near = self._near(reach * (area.shape in PLACED) + area.size)
        fits = Evaluator(scene.system, scene.state, self._context).fits
        near = [
            it for it in near if not (it.id == me.id and spares_owner(area)) and fits(area.affects, it.id) is not False
        ]
        gains = self._gains([one.id for one in near])
        if max(gains.values(), default=0) <= 0:
            return None, {}
        if is_listed(scene, self._outline):
            return None, gains
        inside = defaultdict[Tile, dict[str, float]](dict)
        for one in near:
            for tile in space.aims_catching(area, me, one) if gains[one.id] else ():
                inside[tile][one.id] = gains[one.id]
        placed = area.shape in PLACED
        allowed = space.tiles_within(me, reach)
        tiles = [it for it in allowed if it in inside and (placed or it not in me.tiles)]
        harmed = {who for who, gain in gains.items() if self._harms_an_ally({who: gain})}
        safe = {tile: sum(inside[tile].values()) for tile in tiles if harmed.isdisjoint(inside[tile])}
        most = max(safe.values(), default=0)
        best = min((at for at in safe if safe[at] == most), key=lambda at: self._spread(at, inside[at]), default=None)
        return best, inside[best] if best else {}

    def _spread(self, tile: Tile, inside: dict[str, float]) -> int:
        """How far those who are caught stand from the aim. A zone is left less easily from its middle."""
        return sum(steps_between(tile, self._scene.state.fighters[who].at) for who in inside)


def _weapon_hint(scene: Scene) -> Hint:
    """The hint of the system's first attack, which is that with the weapon in hand."""
    turn = Scene(scene.system, scene.state, scene.me, "turn")
    forms = (form for kind in scene.system.on_turn if kind.group == "Attack" for form in kind.forms(turn))
    hints = (form.step.hint(turn) for form in forms if isinstance(form.step, Declaration))
    reach = scene.system.sheets.reach(scene.state, scene.me)
    return next((it for it in hints if it and it.purpose == "attack"), Hint("attack", BLOW / 2, reach))
