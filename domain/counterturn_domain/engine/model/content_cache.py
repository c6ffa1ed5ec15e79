"""Caches that are kept on an encounter's definitions, since those outlast its states and its boards.

No answer may refer to the definitions, which would make a cycle. A node may drop any answer at any time.
"""

from collections.abc import Callable, Hashable, Mapping
from operator import is_
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from counterturn_domain.engine.model.content import Content

T = TypeVar("T")
Others = ParamSpec("Others")


class _HasCombatants(Protocol):
    @property
    def content(self) -> Content: ...
    @property
    def fighters(self) -> Mapping[str, Any]: ...


_STATES_KEPT = 6

State = TypeVar("State", bound=_HasCombatants)


def per_content(work_out: Callable[[Content], T]) -> Callable[[Content], T]:
    """Caches a function of the definitions alone. Tables with equal definitions share its answer."""

    def cached(content: Content) -> T:
        kept: dict[Any, Any] = content.answers.to(work_out)
        try:
            answer: T = kept[()]
        except KeyError:
            answer = kept[()] = work_out(content)
        return answer

    return cached


def per_encounter(content: Content, question: object) -> dict[Any, Any]:
    """One encounter's own cache for a question, which the caller fills."""
    return content.encounter_answers.to(question)


def per_state(content: Content, question: Hashable, sources: tuple[object, ...], work_out: Callable[[], T]) -> T:
    """The answer to a question, unless it was lately worked out from the very same parts of a state.

    A command, its views, its story and the menus all ask about the same few states. The source that changes most
    often comes first.
    """
    kept = per_encounter(content, per_state)
    latest: tuple[tuple[tuple[object, ...], T], ...] = kept.get(question, ())
    for earlier, answer in latest:
        if earlier[0] is sources[0] and all(map(is_, earlier, sources)):
            return answer
    answer = work_out()
    kept[question] = ((sources, answer), *latest[: _STATES_KEPT - 1])
    return answer


def per_combatant(
    work_out: Callable[Concatenate[State, Any, Others], T],
) -> Callable[Concatenate[State, Others], dict[str, T]]:
    """Turns a question about one combatant into one about all: by id and as listed, each answer that is not empty.

    An answer may follow only from the definitions, the rule system, and the combatant's sheet, marks and gear. It is
    kept until one of those changes, which few stages do to more than a combatant or two.
    """

    def answers(state: State, /, *others: Others.args, **named: Others.kwargs) -> dict[str, T]:
        kept, found = per_encounter(state.content, work_out), {}
        for who, one in state.fighters.items():
            was, answer = kept.get(who, (None, None))
            if was is not one:
                if not (was and was.marks == one.marks and was.gear == one.gear and was.sheet is one.sheet):
                    answer = work_out(state, one, *others, **named)
                kept[who] = one, answer
            if answer:
                found[who] = answer
        return found

    return answers
