"""Whether the bot takes on a newcomer."""

from counterturn_domain.engine.events import Delegated
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play


def delegate_like_its_side(play: Play, newcomer: Combatant) -> None:
    """Hands a newcomer to the bot if that plays its side: all of it, or all but those whom the GM took back singly."""
    table, side = play.table, newcomer.side
    bots = [one.id in table.bots for one in play.state.fighters.values() if one.side == side and one.id != newcomer.id]
    plays = (not bots or any(bots)) if side in table.bot_sides else (bool(bots) and all(bots))
    if plays != (newcomer.id in table.bots):
        play.emit(Delegated(newcomer.id, plays), "gm")
