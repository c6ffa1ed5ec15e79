"""The ruling by which the GM says what has just happened on the table, with no map (G61)."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ids, Ruling, RulingContext
from counterturn_domain.engine.forms import Form, FormField, flag, text
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import Reaction, in_order, reactions
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.mapless_moves import Course
from counterturn_domain.engine.mechanics.movement import MoveStep
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G61
from counterturn_domain.engine.system import System
from counterturn_domain.values import Text, Word

Deed = Literal["attack", "spell"]

_DEEDS: dict[Deed, str] = {"attack": "attacks", "spell": "casts a spell"}
_ANY_DISTANCE = 1_000


class Happened(Ruling, tag="happened"):
    """Tells the table something in the GM's own words, and sets off what follows from what `who` does in it."""

    group = "Fight"
    on_a_map = G61.rules_out("The map shows what happens. Move or reveal the combatant there").objection

    text: Text = ""
    who: Word | None = None
    appears: bool = False
    leaves: Ids = ()
    enters: Ids = ()
    does: Deed | None = None
    fires: Ids = ()
    """Those whose readied actions it sets off, whatever they wait for."""

    def enact(self, play: Play) -> Frames:
        self._check(play.state)
        fired = in_order(play.state, [self._fired(play, owner) for owner in dict.fromkeys(self.fires)])
        for frame in fired:
            frame.on_set_off(play)
        if self.who is None:
            return fired
        course, frames = self._course(play.state), list[Frame]()
        play.flag(self.who, "hidden", False)
        if course != Course():
            one, path = play[self.who], course.plot(play, self.who)
            frames.append(MoveStep(path, (one.at,), one.placed, "ruling", granted=_ANY_DISTANCE, who=one.id))
        if self.does:
            frames.append(ToldDeed(self.does, who=self.who))
        return [*frames, *fired]

    def _course(self, state: Encounter) -> Course:
        """Its form lists everybody's reach, so the mover's own is passed over."""
        leaves, enters = (tuple([it for it in ids if it != self.who]) for ids in (self.leaves, self.enters))
        hidden = self.who in state.fighters and state.fighters[self.who].hidden
        return Course(leaves, enters, appears=self.appears or hidden)

    def _check(self, state: Encounter) -> None:
        for who in (self.who, *self.leaves, *self.enters, *self.fires):
            if who is not None and who not in state.fighters:
                raise G61.rules_out(f"There is no combatant {who!r}")
        acts = self.does is not None or self._course(state) != Course()
        if not (acts or self.fires or self.text.strip()):
            raise G61.rules_out("Say what happened")
        if acts:
            if self.who is None:
                raise G61.rules_out("Say who does that")
            if (one := state.fighters[self.who]).down:
                raise G61.rules_out(f"{one.name} is down")

    def _fired(self, play: Play, owner: str) -> Reaction:
        if (frame := fired_by_gm(play.system, play.state, play[owner], self.who)) is None:
            raise G61.rules_out(f"{play[owner].name} has nothing readied")
        return frame

    def is_secret(self, state: Encounter) -> bool:
        """With nothing to tell, it only fires readied actions, which speak for themselves.

        While the GM sets up, whoever it names may yet be hidden.
        """
        if self.who and state.phase == "staging":
            return True
        return not (self.text.strip() or self.does or self._course(state) != Course())

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        """It is said aloud, so it names the one who acts, but none of the hidden whose reach that one crosses."""
        course = self._course(state)
        leaves, enters = (
            tuple([who for who in ids if who in state.fighters and not state.fighters[who].hidden])
            for ids in (course.leaves, course.enters)
        )
        way = Course(leaves, enters).in_words(state)
        deeds = ["comes into sight"] * course.appears + [f"moves{way}"] * bool(way)
        deeds += [_DEEDS[self.does]] if self.does else []
        told = [f"says: “{said}”"] if (said := self.text.strip().removesuffix(".")) else []
        told += [f"rules that{state.naming(self.who)} {', and '.join(deeds)}"] if deeds else []
        return ", and ".join(told) or ("fires a readied action" if self.fires else "says what happened")

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        state = context.state
        if not state.fighters:
            return
        able = [one for one in state.fighters.values() if not one.down]
        actors = sorted(able, key=lambda one: (not one.hidden, one.id != state.turn))
        ready = [one for one in able if one.marks and fired_by_gm(context.system, state, one, None)]
        deeds = tuple([(deed, words.capitalize()) for deed, words in _DEEDS.items()])
        of_the_actor = (
            flag("appears", "Comes into sight"),
            _several("enters", "Enters the reach of", able),
            _several("leaves", "Leaves the reach of", able),
            FormField("does", "And", "choice", deeds, optional=True, if_empty="Nothing more"),
        )
        fields = (
            text("text", "What happened", optional=True),
            FormField("who", "Who", "target", _named(actors), optional=True, deliberate=True, if_empty="Nobody"),
            *(replace(field, only_if=("who", None)) for field in of_the_actor),
            _several("fires", "Also fires the readied action of", ready),
        )
        listed = tuple([field for field in fields if field.choices or field.kind in ("text", "flag")])
        yield Form(cls(), "Say what just happened", listed)


def fired_by_gm(system: System, state: Encounter, owner: Combatant, at: str | None) -> Reaction | None:
    """The frame of what a combatant holds ready, if it has anything that the GM's word can set off."""
    frames = (kind.at_the_gms_word(state, owner, at) for kind in system.reactions)
    return next(filter(None, frames), None)


def _named(combatants: list[Combatant]) -> tuple[tuple[str, str], ...]:
    return tuple([(one.id, one.name) for one in combatants])


def _several(name: str, label: str, combatants: list[Combatant]) -> FormField:
    return FormField(name, label, "targets", _named(combatants), optional=True, least=0, most=len(combatants))


class ToldDeed(Frame, tag="told_deed"):
    """Lets others react to an attack or a spell that the GM has only told of."""

    deed: Deed

    def run(self, play: Play) -> Frames:
        return () if play[self.who].down else reactions(play, Declaring(play[self.who], (self.deed,)))
