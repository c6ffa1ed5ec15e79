"""What makes a sheet wrong, and the gauges that follow from one."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.mechanics.faults.definitions import misspelled
from counterturn_domain.engine.mechanics.sustaining import sustainers
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Figure, Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Slot
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules
from counterturn_domain.srd5.checks import SKILLS
from counterturn_domain.srd5.concentration import concentrates_openly
from counterturn_domain.srd5.content import Sheet, sheet
from counterturn_domain.srd5.defenses import DEFENSES
from counterturn_domain.srd5.figures import fighting_figures
from counterturn_domain.srd5.rests import HIT_DICE, daily_gauges, hit_dice
from counterturn_domain.srd5.slots import innate_gauge, slot_gauge


class ScoreSheets(SheetRules):
    """Checks `srd5` sheets, and works out their gauges and figures."""

    def depending_on_others(self, state: Encounter) -> set[str]:
        return sustainers(state)

    def faults(self, known: common.Content, stats: common.Sheet) -> Iterator[str]:
        assert isinstance(stats, Sheet)
        if stats.armor and known.kind_of(stats.armor) != "armor":
            yield f"there is no armor {stats.armor!r}"
        yield from (
            f"the innate spell {key!r} is not among its `spells`" for key in stats.innate if key not in stats.spells
        )
        for word in (*stats.resistant, *stats.vulnerable):
            yield from misspelled(word, DEFENSES, "type of damage")
        for word in stats.immune:
            yield from misspelled(word, (*DEFENSES, *known.conditions, "disease", "grappled"), "immunity")
        for skill in stats.skills:
            yield from misspelled(skill, SKILLS, "skill")

    def gauges(self, known: common.Content, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return daily_gauges(stats) | ({HIT_DICE: len(hit_dice(stats))} if stats.hit_dice else {})

    def meters(self, state: Encounter, one: Combatant) -> Iterator[Meter]:
        stats, spells = sheet(one), state.content.spells
        labels = {slot_gauge(level): f"Level {level} slots" for level in range(1, len(stats.slots) + 1)}
        labels |= {
            innate_gauge(key): f"{spells[key].name.capitalize()}, today" for key in stats.innate if key in spells
        }
        for gauge, most in self.gauges(state.content, stats).items():
            label = labels.get(gauge) or gauge.replace("_", " ").capitalize()
            yield Meter(gauge, label, "other", one.gauges.get(gauge, 0), most)

    def implied_conditions(self, state: Encounter, one: Combatant) -> tuple[str, ...]:
        return ("concentrating",) if concentrates_openly(state, one.id) else ()

    def worn(self, stats: common.Sheet) -> Iterator[tuple[common.GearKind, str, Slot]]:
        assert isinstance(stats, Sheet)
        if stats.armor:
            yield "armor", stats.armor, "worn"

    def figures(self, state: Encounter, one: Combatant) -> Iterable[Figure]:
        return fighting_figures(state, one)
