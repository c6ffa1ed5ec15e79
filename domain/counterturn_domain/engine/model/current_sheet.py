"""A combatant's sheet as it stands now. The stored one lists the gear that it was last written with."""

from collections import Counter
from typing import Any

from msgspec.structs import asdict, replace

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.state import Combatant, Slot


def current_sheet(one: Combatant) -> Sheet:
    """Its sheet, with the gear that it has now, each piece where it is now."""

    def within(slot: Slot) -> tuple[str, ...]:
        return tuple(item.what for item in one.gear if item.slot == slot)

    def single(slot: Slot) -> str | None:
        return next(iter(within(slot)), None)

    worn = {key: single("worn") for key, sections in one.sheet.draws_on.items() if sections == ("armors",)}
    hands = {"main_hand": single("main"), "off_hand": single("off")}
    return replace(one.sheet, carries=within("stowed"), belt=within("belt"), pack=within("pack"), **hands, **worn)


def carried_over(base: Sheet, written: Sheet, present: Sheet) -> Sheet:
    """`present`, with the changes that were made to `base` to get `written`."""
    return replace(present, **_merged(asdict(base), asdict(written), asdict(present)))


def _merged(base: Any, written: Any, present: Any) -> Any:
    """Tables merge key by key, and lists piece by piece. None stands for a key that is not there."""
    if written == base:
        return present
    if all(isinstance(it, dict) for it in (base, written, present)):
        merged = {key: _merged(base.get(key), written.get(key), present.get(key)) for key in present | written}
        return {key: value for key, value in merged.items() if value is not None or key in present.keys() & written}
    if present != base and all(isinstance(it, tuple) for it in (base, written, present)):
        added, taken = Counter(written) - Counter(base), Counter(base) - Counter(written)
        return tuple((Counter(present) - taken + added).elements())
    return written
