"""The `summon` effect (G35)."""

from itertools import takewhile

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import aim_of, center_of
from counterturn_domain.engine.abilities.effects.durations import bind_summons
from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.events import Delegated, Fizzled
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import join, new_combatant
from counterturn_domain.engine.mechanics.delegating import delegate_like_its_side
from counterturn_domain.engine.mechanics.initiative import copy_initiative
from counterturn_domain.engine.mechanics.templates import next_copy
from counterturn_domain.engine.mechanics.turns import RollInitiative
from counterturn_domain.engine.model.content import MOST_COMBATANTS
from counterturn_domain.engine.model.effects import Summon
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G35
from counterturn_domain.grid.geometry import Tile


class SummonCreatures(EffectFrame, tag="summon_effect"):
    """Adds as many of a template as are asked for and have room."""

    does = Summon
    for_each = False
    needs_owner = True

    effect: Summon

    def carry_out(self, play: Play, context: Context) -> Frames:
        wanted, owner = roll_amount(play, context, self.effect.count, "count"), center_of(play.state, context)
        template = play.state.content.sheets[self.effect.template]
        template = replace(template, side=template.side if context.trap else owner.side, initiative=None)
        (x, y), space = owner.at if context.trap else aim_of(play.state, context), play.state.space
        tiles = sorted(
            space.tiles_within(owner, self.effect.within), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2
        )
        for _ in range(wanted):
            sheet = next_copy(play, replace(template, stand_in=False))
            newcomer = new_combatant(play.system, play.state.content, sheet, play.next_id)
            tile = next((tile for tile in space.places(tiles) if play.state.space.vacant(newcomer, tile)), None)
            if tile is None or len(play.state.fighters) >= MOST_COMBATANTS:
                why = f"An encounter has at most {MOST_COMBATANTS} combatants" if tile else "There is no room for more"
                play.emit(Fizzled(self.who, "summoning", G35.forbids(why)), "side")
                break
            self._add(play, context, newcomer, tile)
        return ()

    def _add(self, play: Play, context: Context, newcomer: Combatant, tile: Tile) -> None:
        """Its initiative is the owner's, and it is listed behind the owner, so it comes next in the order (G10)."""
        state, owner = play.state, play[self.who]
        placed = replace(newcomer, at=tile, sheet=replace(newcomer.sheet, at=tile))
        if context.trap:
            self._let_loose(play, context, placed)
            return
        placed = replace(placed, summoner=owner.summoner or owner.id)
        join(play, placed, after=_last_of_its_summons(state, owner))
        copy_initiative(play, placed.id, owner, late=owner.id in state.passed and state.turn != owner.id)
        if owner.id in play.table.bots:
            play.emit(Delegated(placed.id, to_bot=True), "gm")
        bind_summons(play, placed.id, self.effect, context)

    def _let_loose(self, play: Play, context: Context, newcomer: Combatant) -> None:
        """What a trap summons stays on its template's side, and rolls its own initiative (G48)."""
        join(play, newcomer)
        delegate_like_its_side(play, play[newcomer.id])
        if play.state.phase == "fighting":
            play.schedule(RollInitiative(who=newcomer.id))
        bind_summons(play, newcomer.id, self.effect, context)


def _last_of_its_summons(state: Encounter, owner: Combatant) -> str:
    """The last of the owner and the creatures of its own that are listed right behind it."""
    listed = list(state.fighters)
    behind = takewhile(lambda who: state.fighters[who].summoner == owner.id, listed[listed.index(owner.id) + 1 :])
    return [owner.id, *behind][-1]
