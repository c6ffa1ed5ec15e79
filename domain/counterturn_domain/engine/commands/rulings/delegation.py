"""Handing combatants to the bot. The engine only keeps the list: the bot's steps arrive as ordinary commands."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import RulingContext, SharedRuling
from counterturn_domain.engine.events import Delegated, Scope
from counterturn_domain.engine.forms import Form, choice
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Word


class Delegate(SharedRuling, tag="bot"):
    """Hands one `target`, or a whole `side`, to the bot, or takes it back."""

    group = "Bot"
    resumes_play = False
    for_several = True
    keywords = "ai computer automatic"

    target: Word | None = None
    side: Word | None = None
    plays: bool = True

    def about(self, play: Play) -> str | None:
        return self.target

    def told(self) -> Scope:
        return "side" if self.target else "gm"

    def enact(self, play: Play) -> Frames:
        chosen = [one.id for one in play.state.fighters.values() if one.id == self.target or one.side == self.side]
        if not chosen or (self.target and self.side):
            raise GM.rules_out("Name either one combatant or one side that is in this encounter")
        for who in chosen:
            play.emit(Delegated(who, self.plays, self.side), "gm")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        whom = name if self.target else f"the {self.side}"
        return f"hands {whom} to the bot" if self.plays else f"takes {whom} back from the bot"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        # The first side is the one preset, and that is seldom meant to be the players'.
        fighters = sorted(context.state.fighters.values(), key=lambda one: one.side == PARTY)
        for plays, label in ((True, "Hand a side to the bot"), (False, "Take a side back from the bot")):
            if sides := dict.fromkeys(one.side for one in fighters if (one.id in context.table.bots) != plays):
                yield Form(cls(plays=plays), label, (choice("side", "Side", sides),))

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        plays = one.id not in context.table.bots
        yield Form(cls(one.id, plays=plays), "Hand to the bot" if plays else "Take back from the bot")
