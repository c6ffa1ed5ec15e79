"""What the story says as conditions and zones come and go. Each phrase follows a combatant's name."""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.bearing import label_of
from counterturn_domain.engine.model.conditions import ConditionMark, Implied
from counterturn_domain.engine.model.state import Encounter

_PARTICIPLE_ENDINGS = ("ed", "ing", "en")


def condition_phrase(before: Encounter, after: Encounter, event: ev.Marked | ev.Unmarked) -> str | None:
    """None where the entry, which lies between these states, leaves the combatant bearing what it bore.

    Nor is it told what the dead stop bearing, or that the fallen are no longer surprised.
    """
    mark, content, gained = event.mark, after.content, isinstance(event, ev.Marked)
    assert isinstance(mark, ConditionMark)
    had, has = _borne(before, event.who, mark), _borne(after, event.who, mark)
    if isinstance(mark, Implied) and (mark.origin == "trait" or (had, has) != (not gained, gained)):
        return None
    bearer = after.fighters.get(event.who)
    if not gained and bearer and (bearer.dead or (bearer.down and mark.name == "surprised")):
        return None
    if mark.name not in content.conditions:
        word = content.sentences.conditions.get(mark.name, humanize(mark.name))
        return f"is {word}" if gained else f"is no longer {word}"
    if has and not gained:
        return None
    label = label_of(content, mark.name)
    participle = " " not in label and label.endswith(_PARTICIPLE_ENDINGS)
    if adjective := label.lower() if participle else content.sentences.conditions.get(mark.name):
        return f"is {adjective}" if gained else f"is no longer {adjective}"
    return f"now bears {label}" if gained else f"no longer bears {label}"


def _borne(state: Encounter, who: str, like: ConditionMark) -> bool:
    """Whether it bears that condition, as far as those can tell who perceive this mark."""
    marks = state.fighters[who].all(ConditionMark) if who in state.fighters else ()
    return any(mark.name == like.name and (mark.public or not like.public) for mark in marks)


def zone_sentence(state: Encounter, event: ev.ZoneSet, maker: str) -> str:
    label = label_of(state.content, event.zone.condition)
    return f"A zone of {label} is gone." if event.gone else f"{maker[:1].upper()}{maker[1:]} lays a zone of {label}."
