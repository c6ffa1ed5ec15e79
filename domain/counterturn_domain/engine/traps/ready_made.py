"""The ready-made traps, and filling in what a file or a ruling leaves out of one (G48)."""

from collections.abc import Container
from itertools import count

from msgspec.structs import asdict, replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.dungeon.traps import Trap, TrapKind
from counterturn_domain.engine.model.effects import Apply, Area, Check, Damage, Effects
from counterturn_domain.engine.system import System

_BLANK = Trap(tiles=())
_GAS = Area("burst", 10)


def completed(system: System, trap: Trap, taken: Container[str | None]) -> Trap:
    """A trap with all that it leaves unsaid, and an id that is not `taken` if it has none."""
    if trap.kind:
        blank = asdict(_BLANK)
        said = {key: value for key, value in asdict(trap).items() if value != blank[key]}
        trap = replace(_ready_made(system, trap.kind), **said)
    usual, hidden = system.checks.usual_difficulty, trap.hidden is not False
    findable, word = hidden and not trap.only_tells, trap.kind or ("stop" if trap.only_tells else "trap")
    checked = trap.check is not None or trap.difficulty is not None
    return replace(
        trap,
        id=trap.id or next(key for n in count(1) if (key := f"{word}_{n}") not in taken),
        name=trap.name.strip() or humanize(word if trap.kind or not trap.id else trap.id),
        tiles=tuple(sorted(set(trap.tiles))),
        check=trap.check or (system.checks.agility if checked else None),
        difficulty=usual if checked and trap.difficulty is None else trap.difficulty,
        when=trap.when or "enters",
        hidden=hidden,
        once=(hidden and not trap.condition) if trap.once is None else trap.once,
        find=usual if findable and trap.find is None else trap.find,
        disarm=None if trap.only_tells else usual if hidden and trap.disarm is None else trap.disarm,
        spares=tuple([side.strip().lower() for side in trap.spares]),
        found_by=tuple([side.strip().lower() for side in trap.found_by]),
    )


def _ready_made(system: System, kind: TrapKind) -> Trap:
    checks = system.checks
    match kind:
        case "pit":
            fall = (Apply(condition="prone"),)
            return replace(_BLANK, check=checks.agility, damage="2d6", effects=fall, once=False)
        case "darts":
            return replace(_BLANK, check=checks.agility, damage="2d4", type="poison")
        case "gas":
            return replace(_BLANK, check=checks.hardiness, half=True, damage="2d6", type="poison")
        case "lava":
            return replace(_BLANK, damage="3d6", type="fire", when=("step", "turn_start"), hidden=False)


def effects_of(trap: Trap) -> Effects:
    """All that a completed trap does to whoever sets it off. Gas reaches those nearby too."""
    effects = (Damage(amount=trap.damage, type=trap.type), *trap.effects) if trap.damage else trap.effects
    if not (effects and trap.check):
        return effects
    check = Check(using=trap.check, difficulty=trap.difficulty or 0, half=bool(trap.half), failed=effects)
    return (replace(check, to=_GAS) if trap.kind == "gas" else check,)
