"""What a sheet's special moves may be, and how often they can be used (A26 to A28)."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from counterturn_domain.action_points.content import Content, Sheet, content, sheet
from counterturn_domain.action_points.rulebook import A27, A28
from counterturn_domain.engine.events import SheetChanged
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.error_messages import suggestion


def uses(known: Content, stats: Sheet) -> dict[str, int]:
    """How often each of a sheet's special moves can be used between rests (A27)."""
    return {
        name: max(0, 10 + stats.level - sum(known.abilities[a].cost for a in move.abilities) + move.extra_uses)
        for name, move in stats.special_moves.items()
    }


def faults(known: Content, stats: Sheet) -> Iterator[str]:
    slots = stats.move_slots
    if slots is None:
        slots = 1 + sum(level for skill, level in stats.skills.items() if skill != "athletics") // 4
    if len(stats.special_moves) > max(0, slots):
        yield f"it has {len(stats.special_moves)} special moves, and move_slots is {slots} (A26)"
    for name, move in stats.special_moves.items():
        if len(set(move.abilities)) < len(move.abilities):
            yield f"special move {name!r} lists an ability twice (A26)"
        for key in move.abilities:
            ability = known.abilities.get(key)
            if ability is None:
                yield f"special move {name!r}: there is no ability {key!r}{suggestion(key, list(known.abilities))}"
            elif ability.skill and stats.skill(ability.skill) < ability.level:
                yield f"special move {name!r}: {key!r} needs {ability.skill} at level {ability.level} (A26)"
    if (extra := sum(move.extra_uses for move in stats.special_moves.values())) > stats.level:
        yield f"its extra_uses come to {extra}, and its level is {stats.level} (A27)"


def rest(play: Play, resting: list[Combatant], extra_uses: Mapping[str, int] | None) -> None:
    if extra_uses is not None:
        _reassign(play, resting, extra_uses)
    for one in resting:
        for name, most in uses(content(play.state), sheet(play[one.id])).items():
            play.set(one.id, f"uses.{name}", most)


def _reassign(play: Play, resting: list[Combatant], extra_uses: Mapping[str, int]) -> None:
    """Hands out the extra uses anew, to those of the resting who have the moves that are named (A28)."""
    owners = [one for one in resting if extra_uses.keys() <= sheet(one).special_moves.keys()]
    if not owners:
        raise A28.rules_out("Nobody who rests has those special moves")
    for one in owners:
        stats = sheet(one)
        if sum(extra_uses.values()) > stats.level:
            raise A27.rules_out(f"{one.name} has {stats.level} extra uses to hand out")
        moves = {name: replace(move, extra_uses=extra_uses.get(name, 0)) for name, move in stats.special_moves.items()}
        play.emit(SheetChanged(one.id, replace(stats, special_moves=moves)))
