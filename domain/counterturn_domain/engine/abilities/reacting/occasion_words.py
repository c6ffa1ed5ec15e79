"""Says what is happening, for the prompt that offers a reaction to it. It tells only what the owner's side knows."""

from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.scene import Scene

_OF_THE_ACTOR: dict[When | None, str] = {
    "hit": "{actor} hits {subject}",
    "missed": "{actor} misses {subject}",
    "leaving": "{actor} is leaving {subject}'s reach",
    "appears": "{actor} comes into sight",
    "in_reach": "{actor} comes within {subject}'s reach",
    "enters": "{actor} steps in",
    "turn_start": "{actor}'s turn starts",
    "turn_end": "{actor}'s turn ends",
    "round_end": "the round ends",
    "dropping": "{subject} is about to go down",
    "dropped": "{subject} has gone down",
}


def happening(scene: Scene, occasion: Occasion) -> str:
    """A sentence such as "Xan's attack is about to hit Ada."."""
    actor, subject = scene.name(occasion.actor), scene.name(occasion.subject)
    match occasion.when:
        case "declared":
            text = f"{actor} {_declares(occasion, subject)}"
        case "rolled":
            text = f"{actor}'s {_roll(occasion, subject)}"
        case "harming" | "harmed":
            victim = scene.state.fighters.get(occasion.subject or "")
            amount = f"{occasion.amount} " if victim and victim.side == scene.me.side else ""
            takes = "is about to take" if occasion.when == "harming" else "has taken"
            text = f"{subject} {takes} {amount}damage" + (f" from {actor}" if occasion.actor else "")
        case when:
            text = _OF_THE_ACTOR[when].format(actor=actor, subject=subject)
    return f"{text[:1].upper()}{text[1:]}."


def _declares(occasion: Occasion, subject: str) -> str:
    aimed = occasion.subject not in (None, occasion.actor)
    if "spell" in occasion.tags:
        return "casts a spell" + f" at {subject}" * aimed
    return "attacks" + f" {subject}" * aimed if "attack" in occasion.tags else "acts" + f" on {subject}" * aimed


def _roll(occasion: Occasion, subject: str) -> str:
    if "attack" in occasion.tags:
        return f"attack is about to {'hit' if 'hit' in occasion.tags else 'miss'} {subject}"
    return f"check is about to {'fail' if 'failed' in occasion.tags else 'pass'}"
