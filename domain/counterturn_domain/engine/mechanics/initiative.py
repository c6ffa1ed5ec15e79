"""Where a combatant's initiative comes from, and the mark of a turn that is delayed (G10, G54)."""

from counterturn_domain.engine.events import InitiativeSet
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G10


class Delaying(Mark, tag="delaying"):
    """Its bearer's turn was broken off, and is taken up again later in the round."""

    def describe(self, state: Encounter) -> str:
        return "delaying"


def rolled_initiative(play: Play, who: str) -> int:
    """Rolls a combatant's initiative, without giving it yet. Call it from a frame."""
    dice, term = play.system.checks.die, play.system.checks.initiative(play[who])
    if (bonus := play[who].sheet.initiative_bonus) is not None:
        term = G10.term("initiative bonus", bonus)
    return roll(play, who, "initiative", dice, term).total


def copy_initiative(play: Play, who: str, source: Combatant, *, late: bool = False) -> None:
    """Gives a combatant another's initiative, if that has one. Its side is not told a number that is another side's."""
    if source.initiative is not None:
        borrowed = source.initiative_borrowed or source.side != play[who].side
        play.emit(InitiativeSet(who, source.initiative, late, borrowed), "gm" if borrowed else None)


def shared_initiative(state: Encounter, one: Combatant) -> int | None:
    """The initiative that a combatant takes without a roll: its summoner's, or that of a group that has only one."""
    if (summoner := state.fighters.get(one.summoner or "")) and summoner.initiative is not None:
        return summoner.initiative
    if not any(group.one_initiative for group in state.dungeon.groups if group.id == one.sheet.group):
        return None
    mates = (it.initiative for it in state.order if it.sheet.group == one.sheet.group)
    return next((initiative for initiative in mates if initiative is not None), None)
