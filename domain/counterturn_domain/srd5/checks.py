"""Initiative, checks and saves, and the numbers that abilities name (S21)."""

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.bearing import bears
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.checks import Checks
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.srd5.content import SCORES, ScoreName, Sheet, modifier, proficiency, sheet
from counterturn_domain.srd5.cover import cover
from counterturn_domain.srd5.legendary import RESISTANCE, LegendaryResistance
from counterturn_domain.srd5.rulebook import S1
from counterturn_domain.srd5.sentences import SENTENCES
from counterturn_domain.srd5.states import was_surprised
from counterturn_domain.srd5.vitals_rules import S21

_SKILLS_BY_SCORE: dict[ScoreName, tuple[str, ...]] = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight_of_hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal_handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS = {skill: score for score, skills in _SKILLS_BY_SCORE.items() for skill in skills}
_IN_FULL = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SCORE_NAMES = {name: score for score, full in zip(SCORES, _IN_FULL, strict=True) for name in (score, full)}
_SAVES = {f"{name}_save": score for name, score in _SCORE_NAMES.items()}
_CANTRIPS_GROW_AT = (5, 11, 17)


class ScoreChecks(Checks):
    """The rolls of a d20 that follow from the six scores."""

    scores = ("speed",)
    agility = "dex_save"
    hardiness = "con_save"

    def initiative(self, one: Combatant) -> Term:
        return S1.term("Dexterity", modifier(sheet(one), "dex"))

    def names(self, one: Combatant) -> list[str]:
        return [*(f"{score}_save" for score in SCORES), *SCORES, *sorted({*SKILLS, *sheet(one).skills})]

    def bonus(self, one: Combatant, name: str) -> int:
        stats = sheet(one)
        if score := _SAVES.get(name):
            return stats.saves.get(score, modifier(stats, score))
        if name in stats.skills:
            return stats.skills[name]
        if score := _SCORE_NAMES.get(name) or SKILLS.get(name):
            return modifier(stats, score)
        if name == "was_surprised":
            return int(was_surprised(one))
        return _named_numbers(stats).get(name, 0)

    def tags(self, name: str) -> tuple[str, ...]:
        if not is_save(name):
            return ("ability_check",)
        return ("save", f"{_SAVES[name]}_save") if name in _SAVES else ("save",)

    def title(self, name: str) -> str:
        if score := _SAVES.get(name):
            return f"{_IN_FULL[SCORES.index(score)].capitalize()} save"
        return humanize(name) if is_save(name) else ""

    def fails_unrolled(self, state: Encounter, one: Combatant, name: str) -> bool:
        """One who is down still rolls the saves that take no moving, unless it is dead (S24)."""
        if _SAVES.get(name) in ("str", "dex"):
            return one.down or any("motionless" in borne.definition.tags for borne in bears(state, one))
        return one.dead or (one.down and not is_save(name))

    def luck_on(self, one: Combatant, name: str) -> tuple[Term, ...]:
        if _SAVES.get(name) != "dex":
            return ()
        return tuple([S21.term(state, way) for state, way in (("dodging", 1), ("squeezing", -1)) if has(one, state)])

    def shelter(
        self, state: Encounter, one: Combatant, tags: tuple[str, ...], origin: Combatant | Tile
    ) -> tuple[Term, ...]:
        ducks = _SAVES.get(tags[0]) == "dex" and "ignores_cover" not in tags
        return cover(state, origin, one) if ducks and origin is not one else ()

    def outcome(self, name: str, *, passed: bool) -> str:
        save = _SAVES.get(name) or name.removesuffix("_save")
        own = f"{'made' if passed else 'failed'}_{save}_save"
        return own if is_save(name) and own in SENTENCES.outcomes else super().outcome(name, passed=passed)

    def second_chance(self, play: Play, who: str, name: str, others: tuple[str, ...]) -> Frames:
        one = play[who]
        return [LegendaryResistance(name, others, who=who)] if one.gauges.get(RESISTANCE) and is_save(name) else ()


def is_save(name: str) -> bool:
    return name.endswith("_save")


def tier(stats: Sheet) -> int:
    """How many times over a caster's cantrips have their dice (S27)."""
    return 1 + sum((stats.caster_level or stats.level) >= level for level in _CANTRIPS_GROW_AT)


def _named_numbers(stats: Sheet) -> dict[str, int]:
    """A sheet that names no `casting` score casts with the best of its three mental ones."""
    casting = max(modifier(stats, score) for score in ((stats.casting,) if stats.casting else SCORES[3:]))
    trained = casting + proficiency(stats)
    return {
        "level": stats.level,
        "stated_ac": stats.ac or 0,
        "tier": tier(stats),
        "proficiency": proficiency(stats),
        "casting": casting,
        "spell_attack": trained if stats.spell_attack is None else stats.spell_attack,
        "spell_dc": 8 + trained if stats.spell_dc is None else stats.spell_dc,
    }
