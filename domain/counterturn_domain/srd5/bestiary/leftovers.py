"""The prompts for what is not understood: their text, and the moment at which the GM needs them."""

from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import AskGm
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.clauses.rolls import any_tag
from counterturn_domain.srd5.bestiary.kit import Kit, prompts
from counterturn_domain.srd5.bestiary.plans import ME
from counterturn_domain.srd5.bestiary.wording import all_of, pattern, sentences

_ABOUT_THE_SLAIN = pattern("(?:a KIND slain|if TARGET is killed) (?:by this|in this way)")
_DYING = pattern("(?:when|if) (?:SELF dies|OWNER drops to 0 hit points)|SELF dies only if")
_HARMED = pattern(r"when(?:ever)? [\w ]+ is subjected to (TYPE(?: or TYPE)?) damage")
_NEAR = pattern("starts its turn within (NUMBER) feet of")
_OWN_TURN = pattern(
    "at the start of each of (?:its|SELF's) turns|whenever SELF starts its turn|at the start of its turn"
)
_STRUCK = pattern("a creature that touches SELF or hits it|weapon (?:made of metal )?that hits SELF")
_MOST_QUOTED = 40


def rest_for_gm(kit: Kit, text: str, rest: str) -> tuple[AskGm, ...]:
    """The prompt for an entry that is carried out up to `rest`. What only befalls the slain waits for a death."""
    if rest.strip() == " ".join(text.split()):
        return prompts(text)
    slain = Filter(target=CreatureFilter(has="dead")) if _ABOUT_THE_SLAIN.match(kit.uniform(rest)[0]) else None
    opening = rest.lstrip(",. ")[:_MOST_QUOTED].rpartition(" ")[0] or rest
    return prompts(f"{text} (Rule on it from “{opening}…” on. The rest is done.)", slain)


def unread_from(text: str, number: int) -> str:
    """A text's sentences from this one on, counting from 0."""
    return " ".join(sentences(text)[number:])


def at_its_moment(ability: Ability, unread: Sequence[str]) -> Ability:
    """A trait's prompt, set off by the first moment that its sentences name. With none, it is a button."""
    for sentence in unread:
        if _DYING.match(sentence):
            return replace(ability, when="dropped", automatic=True, only_if=Filter(subject=ME))
        if found := _HARMED.match(sentence):
            harmed = Filter(subject=ME, alternatives=any_tag(*all_of("TYPE", found[1])))
            return replace(ability, when="harming", automatic=True, only_if=harmed)
        if found := _NEAR.search(sentence):
            near = Filter(actor=CreatureFilter(relation="enemy", within=int(found[1])))
            return replace(ability, when="turn_start", automatic=True, only_if=near)
        if _OWN_TURN.search(sentence):
            return replace(ability, when="turn_start", automatic=True, only_if=Filter(actor=ME))
        if _STRUCK.search(sentence):
            return replace(ability, when="hit", automatic=True, only_if=Filter(subject=ME, tags=("weapon",)))
    return ability
