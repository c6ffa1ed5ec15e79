"""Aiming an area with no map, by listing whom it catches (G59)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import spares_owner
from counterturn_domain.engine.abilities.casting.aiming import Aim
from counterturn_domain.engine.abilities.outlines import Outline
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.forms import FormField
from counterturn_domain.engine.mapless.closeness import new_spot, note_spots
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.closeness import Listing
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G7, G59
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile


def is_listed(scene: Scene, outline: Outline) -> bool:
    """Whether an ability is aimed by listing whom its area catches, and not at a tile or a creature."""
    return outline.aimed_area is not None and not scene.state.has_map


def aim_in(scene: Scene, outline: Outline, context: Context, named: tuple[str, ...], rules: tuple[Rule, Rule]) -> Aim:
    """The kind of `Aim` that fits an ability and the scene."""
    kind = ListedAim if is_listed(scene, outline) else Aim
    return kind(scene, outline, context, named, rules)


class ListedAim(Aim):
    """The aim of an area, whose named targets are all that it catches."""

    @property
    def _around(self) -> bool:
        return self._outline.aimed_area is not None and self._outline.aimed_area.shape == "around"

    def tile(self) -> Tile | None:
        """If it lists nobody, the spot of the one whom it answers, or that which another ability has handed on."""
        target = self._scene.state.fighters.get(self._context.target or "")
        chosen_freely = self._scene.how == "turn"
        return self._context.at or (None if self._around or chosen_freely or target is None else target.at)

    def settle(self, play: Play) -> Tile | None:
        if not self._named and (self._around or self.tile()):
            return self.tile()
        listing = Listing(new_spot(play), tuple(dict.fromkeys(self._named)), self._around)
        note_spots(play, listings=(listing,))
        self._remind_gm(play)
        return listing.at

    def _remind_gm(self, play: Play) -> None:
        """Tells the GM of each whom the owner could not list. Asking would show the table that somebody hides (G9)."""
        for one in play.state.fighters.values():
            if one.id not in self._scene.state.fighters and not one.down:
                phrase = f"is hidden, and could not be listed for {self._name}. If that catches them, rule on it"
                play.emit(Affected(one.id, phrase, G59.id), "gm")

    def objections(self) -> Objections:
        if any(who not in self._scene.state.fighters for who in self._named):
            raise G7.rules_out(f"{self._scene.me.name} sees no such target")
        if not (self._named or self._around or self._outline.lays_zone or self.tile()):
            raise G59.rules_out(f"List the targets that {self._name} catches")
        yield from ()

    def count_objections(self) -> Objections:
        return ()


def caught_field(scene: Scene, outline: Outline, area: Area) -> FormField:
    """The field for whom an area catches, the likeliest first, with a warning on each who is of the wrong side."""
    me, space, helping = scene.me, scene.state.space, outline.intent != "harm"
    fits = Evaluator(scene.system, scene.state, Context(me=me.id)).fits
    able = [
        one
        for one in scene.state.fighters.values()
        if not (one.dead or (one.id == me.id and spares_owner(area))) and fits(area.affects, one.id) is not False
    ]
    able.sort(key=lambda one: ((one.side == me.side) != helping, one.down, space.remoteness(me, one)))
    warnings = ((one.id, scene.wrong_side(one, helping=helping)) for one in able if outline.intent)
    field = FormField(
        "targets",
        "Who is caught",
        "targets",
        tuple([(one.id, one.name) for one in able]),
        most=len(able),
        warnings=tuple([(who, warning) for who, warning in warnings if warning]),
    )
    if area.shape == "around":
        near = tuple([one.id for one in able if space.within(me, one, area.size)])
        return replace(field, optional=True, least=0, if_empty="Whoever is close", suggested=near)
    if scene.how == "readied" and not helping:
        return replace(field, optional=True, least=0, if_empty="Whoever sets it off")
    if outline.lays_zone:
        return replace(field, optional=True, least=0, if_empty="Nobody yet")
    return replace(field, tried=True, least=1, deliberate=True)
