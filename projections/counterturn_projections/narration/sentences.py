"""Writes the sentence for each kind of event, using only what its listener may know."""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.commands.rulings.new_sheets import Proposed
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.dungeon.morale import GivingUp
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.doors import OpenDoor
from counterturn_domain.engine.mechanics.rolls import luck_word
from counterturn_domain.engine.mechanics.turns import EndTurn
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.fog.recall import fogged_sides, has_explored_more
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.rulebook import G26, G60
from counterturn_domain.engine.scene import Scene
from counterturn_projections.narration.conditions import condition_phrase, zone_sentence
from counterturn_projections.narration.listener import Listener
from counterturn_projections.narration.loot import chat_roll_line, room_line
from counterturn_projections.wire.story import Line, Roll, Term

_MOTIONS = {
    "back": "backs up to a free tile",
    "aside": "makes room",
    "pushed": "is pushed",
    "pulled": "is pulled",
    "teleported": "vanishes and reappears",
    "swapped": "changes places",
}
_STOPPED = {"move": "'s move is cut short.", "fall": " stays up."}
_FLAGS = {
    ("down", False): "is back up",
    ("surrendered", True): "yields",
    ("surrendered", False): "takes up the fight again",
    ("hidden", True): "slips out of sight",
    ("hidden", False): "is revealed",
}

WORDLESS = frozenset(
    {ev.GaugeChanged, ev.Prompted, ev.PromptClosed, ev.TurnYielded, ev.TurnEnded, ev.InitiativeSet, ev.ReactionWithheld}
)
"""No sentence is ever made of these."""


def sentence(to: Listener, event: ev.Event) -> Line | None:
    """The line for an event, if it has one. The caller fills in its entry and depth. Common cases come first."""
    match event:
        case ev.Moved() | ev.Marked() | ev.Unmarked():
            return _noted(to, event)
        case ev.Declared():
            return _declared(to, event)
        case ev.RolledInChat():
            return chat_roll_line(event)
        case ev.Rolled():
            return _rolled(to, event)
        case ev.KeyRotated():
            return None
        case ev.TurnBegan():
            return Line(0, "turn", f"{to.name(event.who)}'s turn.")
        case ev.Judged():
            text = to.sentences.outcome(event.outcome).sentence.format(
                who=to.name(event.who), target=to.name(event.target)
            )
            return Line(0, "outcome", _capitalized(text), rule=event.rule)
        case ev.Harmed() | ev.Healed():
            return Line(0, "harm", f"{to.name(event.who)} {_health(event, exactly=to.trusted(event.who))}.")
        case ev.ZoneSet():
            return Line(0, "note", zone_sentence(to.after, event, to.name(event.zone.source or "gm")))
        case ev.TrapSprung():
            trap = "a trap" if event.name.lower() == "trap" else f"a trap: {event.name}"
            deed = f"reaches {event.name}: {event.tell}" if event.tell else f"sets off {trap}"
            return Line(0, "harm", _with_full_stop(f"{to.name(event.who)} {deed}"), rule=event.rule)
        case ev.RoundBegan():
            return Line(0, "turn", f"Round {event.round}.")
        case ev.Ruled(step=Ruling() as step):
            openly = to.trusted(event.who)
            phrase = step.phrase(to.before, to.name(event.who), openly=openly)
            reason = f" Reason: {event.reason}" if event.reason and openly else ""
            return Line(0, "ruling", _with_full_stop(f"The GM {phrase}.{reason}"))
        case ev.Refused():
            text = f"Refused: {to.name(event.who)}'s {humanize(event.step.do())}. {event.objection.text}"
            return Line(0, "refusal", text, rule=event.objection.rule)
        case ev.Fizzled():
            whose = "The GM" if event.who == "gm" else to.name(event.who)
            text = _capitalized(whose + _STOPPED.get(event.what, f"'s {event.what} fizzles."))
            if to.trusted(event.who):
                return Line(0, "outcome", f"{text} {event.objection.text}", rule=event.objection.rule)
            return Line(0, "outcome", text)
        case ev.FlagSet(flag="down", to=True):
            return Line(0, "harm", f"{to.name(event.who)} goes down.")
        case ev.Rewound(restores=True):
            text = f"All is again as entry {event.to} left it, with the dice as they fell.{_unexplored(to)}"
            return Line(0, "rewind", text, undoes_after=event.to)
        case ev.Reopened(contest=contest):
            return Line(
                0, "contest", f"The verdict is undone, and the contest of entry {contest.entry} is waiting again."
            )
        case ev.Rewound():
            dice = "The same dice are kept" if event.keeps_dice else "Dice will be rolled afresh"
            text = f"What came after entry {event.to} is undone. {dice}.{_unexplored(to)}"
            return Line(0, "rewind", text, undoes_after=event.to)
        case ev.Contested(contest=contest) if contest.verdict is None:
            by = speaker(to.table, to.table.seats[contest.seat])
            return Line(0, "contest", f"{by} contests entry {contest.entry}: {contest.note}")
        case ev.Interjected(interjection=asked) if asked.answer is None:
            return Line(0, "contest", f"{to.name(asked.who)} interjects: {asked.what}.", rule=G60.id)
        case ev.Lapsed() | ev.Affected():
            return Line(0, "note", f"{to.name(event.who)} {event.phrase}.", rule=event.rule)
        case ev.Overran():
            names = f" ({', '.join(event.abilities)})" if event.abilities else ""
            text = f"Abilities have set off more effects than one command may{names}, so the rest is dropped."
            return Line(0, "refusal", f"{text} Play can go on, or you can undo it.", rule=event.rule)
        case ev.RoomEntered():
            return room_line(event.room)
        case ev.Said():
            return Line(0, "chat", f"{event.speaker}: {event.text}")
    return _noted(to, event)


def _unexplored(to: Listener) -> str:
    """What a rewind's line adds if it covers some of the map again (G37)."""
    sides = fogged_sides(to.before) if to.audience.side is None else (to.audience.side,)
    if any(has_explored_more(to.before, to.after, side) for side in sides if side in to.before.memories):
        return " What was explored since is covered again, but the players have seen it."
    return ""


def _noted(to: Listener, event: ev.Event) -> Line | None:
    happened = _change(to, event)
    return Line(0, "note", f"{to.name(event.subject)} {happened}.") if happened else None


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:] if text.startswith(("somebody unseen", "the GM")) else text


def _with_full_stop(text: str) -> str:
    """The text with a full stop, unless it ends in somebody's own words that have one already."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _declared(to: Listener, event: ev.Declared) -> Line | None:
    step = event.step
    assert isinstance(step, Declaration)
    if isinstance(step, EndTurn | GivingUp):
        return None
    state = to.audience.knows(to.before)
    me = state.fighters[event.who]
    phrase = step.phrase(Scene(to.system, state, me, event.how))
    if isinstance(step, OpenDoor) and step.at in to.after.board.locked:
        phrase = "tries a door"
    if event.how == "automatic" and isinstance(step, Invoke):
        aimed = state.naming(step.target, " on") if step.target != me.id else ""
        return Line(0, "act", f"{me.name}'s {step.title(state)} takes effect{aimed}.", rule=G26.id)
    lead = "was ready for that, and " if event.how == "readied" else ""
    aside = " (standing order)" if event.how == "order" and to.trusted(me.id) else ""
    return Line(0, "act", _with_full_stop(f"{me.name} {lead}{phrase}{aside}"), rule=step.rule.id)


def _rolled(to: Listener, event: ev.Rolled) -> Line:
    name, faces = to.name(event.who), ", ".join(map(str, event.faces))
    what = f"the {event.title}" if event.title else "a check" if event.purpose == "check" else event.purpose
    purpose = "" if event.who == "gm" else f" for {what}"
    first = event.first if event.chain == "open" else None
    if not to.trusted(event.who):
        roll = Roll(event.purpose, event.sides, event.faces, event.source, first, None, None, event.kept)
        return Line(0, "roll", f"{name} rolls{purpose}" + (f": {faces} on the dice." if faces else "."), roll=roll)
    thrown = event.total - sum(term.value for term in event.terms)
    terms = (
        Term(f"{event.dice}, {luck_word(to.after, event.luck)}" if event.luck else event.dice, thrown, ""),
        *(Term(term.label_for(to.audience.side), term.value, term.rule) for term in event.terms),
    )
    roll = Roll(event.purpose, event.sides, event.faces, event.source, first, event.total, terms, event.kept)
    return Line(0, "roll", _capitalized(f"{name} rolls {event.total}{purpose}."), roll=roll)


def _health(event: ev.Harmed | ev.Healed, *, exactly: bool) -> str:
    part = humanize(event.part or "")
    if isinstance(event, ev.Healed):
        return (f"regains {event.amount}" if exactly else "is healed") + (f" in the {part}" if part else "")
    if not event.amount:
        return "takes no damage"
    return (f"takes {event.amount} damage" if exactly else "is wounded") + (f" in the {part}" if part else "")


def _change(to: Listener, event: ev.Event) -> str | None:
    match event:
        case ev.Moved():
            motion = to.sentences.motions.get(event.how) or _MOTIONS.get(event.how)
            return f"{motion} (up to {event.feet} ft)" if event.feet else motion
        case ev.Marked() | ev.Unmarked() if isinstance(event.mark, ConditionMark):
            return condition_phrase(to.before, to.after, event)
        case ev.Marked(mark=Proposed()):
            return "has a new sheet for the GM to look at"
        case ev.Joined() if any(it.one.id == event.who for it in to.before.absent):
            return "arrives" + ", and joins the fight" * (to.before.phase == "fighting")
        case ev.Joined():
            return "arrives" if to.after.phase == "exploring" else "joins the fight"
        case ev.Left() if to.before.fighters[event.who].summoner:
            return "vanishes"
        case ev.TimedOut():
            return "runs out of time"
        case ev.TookBack():
            return "takes that back"
        case ev.FlagSet():
            return _FLAGS.get((event.flag, event.to))
        case ev.ItemSet(item=item) if item.slot == "ground" and item.id not in (old.id for old in to.before.ground):
            return f"lets go of the {to.after.name_of(item)}"
        case ev.OrderSet(order=order):
            lasting = "" if order.round is None else ", for this round"
            return f"has a standing order for {humanize(order.prompt)}: {humanize(order.answer)}{lasting}"
    return None
