"""Where one use of an ability is aimed, and what is wrong with that (G23, G25)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.payment import most_targets
from counterturn_domain.engine.abilities.outlines import Outline, names_target
from counterturn_domain.engine.mapless.closeness import supposing_close
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.definitions import USUAL_RANGE
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import ARMS_LENGTH, PLACED, nearest_tile
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G7
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile


def reach_in(system: System, state: Encounter, owner: Combatant, outline: Outline, *, automatic: bool) -> int | None:
    """How far it reaches. An automatic ability that has only the usual range needs neither range nor sight."""
    usual = outline.reach == USUAL_RANGE
    if outline.by_weapon:
        weapon = system.sheets.reach(state, owner)
        return weapon if usual else min(weapon, outline.reach)
    return None if automatic and usual else outline.reach


def targets_in_words(state: Encounter, outline: Outline, targets: tuple[str, ...]) -> str:
    """The targets' names, as in " at Bram and Dov". It is empty if there are none."""
    if not targets:
        return ""
    *others, last = [state.naming(one).strip() for one in dict.fromkeys(targets)]
    return f" {'at' if outline.intent == 'harm' else 'on'} {', '.join(others)}{' and ' * bool(others)}{last}"


class Aim:
    """The creatures and the tile that one declaration names, as its scene shows them."""

    def __init__(
        self, scene: Scene, outline: Outline, context: Context, named: tuple[str, ...], rules: tuple[Rule, Rule]
    ) -> None:
        """`context` has the rank, the tile, and the target to go at if none is `named`.

        `rules` are the declaration's own, and the one that gives its range.
        """
        self._scene, self._outline, self._context, self._named = scene, outline, context, named
        self._rule, self._range_rule = rules
        self._name = outline.ability.name
        self._reach = reach_in(scene.system, scene.state, scene.me, outline, automatic=scene.how == "automatic")

    def targets(self) -> list[Combatant]:
        """Each target, as often as it is one. If one creature is named for `repeated` targets, it is all of them."""
        ability = self._outline.ability
        if not self._outline.takes_target:
            return []
        found = [self._creature(one) for one in self._named or (self._context.target,)]
        return found * most_targets(ability, self._context.rank) if ability.repeated and len(found) == 1 else found

    def tile(self) -> Tile | None:
        """The tile that is aimed at. For a creature, that is the nearest tile of it to which there is a line."""
        area, me = self._outline.aimed_area, self._scene.me
        if area is None or area.shape == "around" or self._context.at is not None:
            return self._context.at
        other = self._creature(self._named[0] if self._named else self._context.target)
        lines = ((self._scene.state.space.distance(me, tile), tile) for tile in other.tiles)
        return min(((away, tile) for away, tile in lines if away is not None), default=(0, nearest_tile(other, me.at)))[
            1
        ]

    def settle(self, play: Play) -> Tile | None:
        """The tile that the effects are given, as the declaration is performed."""
        return self.tile()

    def objections(self) -> Objections:
        outline = self._outline
        if self._context.at is not None and not (outline.aimed_area or outline.takes_tile):
            aimed = "is aimed at a creature, not at a tile" if outline.takes_target else "is aimed at no tile"
            raise self._rule.rules_out(f"{self._name.capitalize()} {aimed}")
        yield from self.count_objections()
        for target in {one.id: one for one in self.targets()}.values():
            yield from self._target_objections(target)
        if outline.aimed_area and outline.aimed_area.shape != "around" and (tile := self.tile()):
            yield from self._tile_objections(tile, placed=outline.aimed_area.shape in PLACED)

    def count_objections(self) -> Objections:
        ability, named = self._outline.ability, self._named
        if len(named) > (most := most_targets(ability, self._context.rank)):
            limit = "one target" if most == 1 else f"at most {most} targets"
            at_rank = f" at rank {self._context.rank}" if ability.per_rank and ability.per_rank.targets else ""
            yield self._rule.forbids(f"{self._name.capitalize()} has {limit}{at_rank}")
        if not ability.repeated and len(set(named)) < len(named):
            yield self._rule.forbids(f"Nobody can be the target of {self._name} twice")

    def untested(self) -> Filter | None:
        """What only the true state can settle of the ability's `if`: a secret, or who in its area fits.

        What it asks of the owner is left out, since paying may change that.
        """
        scene, test = self._scene, self._outline.ability.only_if
        contexts = [replace(self._context, target=one.id) for one in self.targets()] or [self._context]
        unknown = any(Evaluator(scene.system, scene.state, context).holds(test) is None for context in contexts)
        return replace(test, me=None) if test and (unknown or (self._outline.area and names_target(test))) else None

    def _creature(self, who: str | None) -> Combatant:
        scene, outline = self._scene, self._outline
        if scene.how == "automatic" or scene.me.down:  # The down see nothing, yet some abilities are for them.
            if (found := scene.state.fighters.get(who or "")) is None:
                raise G7.rules_out(f"{scene.me.name} has no target for {self._name}")
            return found
        return scene.victim(who) if outline.wounds and outline.takes_target else scene.target(who)

    def _target_objections(self, target: Combatant) -> Objections:
        scene, ability = self._scene, self._outline.ability
        if self._reach is not None:
            yield from scene.beyond(target, self._reach, self._name, self._range_rule)
        if (ability.affects or ability.only_if) and not self._affects(scene.state, target):
            if ability.when is None and self._affects(supposing_close(scene.state, scene.me.id, target.id), target):
                yield from scene.beyond(target, ARMS_LENGTH, self._name, self._range_rule)
            else:
                yield self._rule.forbids(f"{target.name} is not one whom {self._name} affects")

    def _affects(self, state: Encounter, target: Combatant) -> bool:
        """Whether a target passes its filters. With no map, one who names it is trusted to be close enough (G56)."""
        ability = self._outline.ability
        evaluator = Evaluator(self._scene.system, state, replace(self._context, target=target.id))
        test = ability.only_if if ability.when is None and names_target(ability.only_if) else None
        return evaluator.fits(ability.affects, target.id) is not False and evaluator.holds(test) is not False

    def _tile_objections(self, tile: Tile, *, placed: bool) -> Objections:
        me = self._scene.me
        if not placed:
            if tile in me.tiles:
                raise self._rule.rules_out(f"{self._name.capitalize()} has to point away from {me.name}")
        elif self._reach is not None:
            if (away := self._scene.state.space.distance(me, tile)) is None:
                raise self._rule.rules_out(f"{me.name} has no clear line to that tile")
            if away > self._reach:
                yield self._range_rule.forbids(
                    f"That tile is {away} ft away, and {self._name} reaches {self._reach} ft"
                )
