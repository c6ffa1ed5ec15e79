"""Reads a list of monsters, or one alone, into templates."""

import msgspec
from msgspec.structs import asdict, replace

from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.system_parts.bestiaries import Bestiaries, Bestiary, LeftToGm, UnreadableBestiary
from counterturn_domain.error_messages import in_words, quoted
from counterturn_domain.srd5.bestiary.clauses.traits import MAGIC_WEAPONS
from counterturn_domain.srd5.bestiary.entries import add_actions, add_trait, usage_of
from counterturn_domain.srd5.bestiary.kit import Kit, Shelf
from counterturn_domain.srd5.bestiary.records import Record
from counterturn_domain.srd5.bestiary.spellcasting import with_spellcasting
from counterturn_domain.srd5.bestiary.stat_block import sheet_of
from counterturn_domain.srd5.content import Content, Sheet
from counterturn_domain.srd5.definitions import Feature

MOST_MONSTERS = 2_000
_TELLING_KEYS = {"hit_points", "armor_class", "challenge_rating"}
_SHRUGS_OFF = ["if SELF fails a saving throw, it can choose to succeed instead"]


class MonsterLists(Bestiaries):
    """The monsters of `5e-bits/5e-database`."""

    def recognizes(self, document: object) -> bool:
        return any(isinstance(one, dict) and not _TELLING_KEYS.isdisjoint(one) for one in _listed(document))

    def read(self, document: object, starter: common.Content) -> Bestiary:
        if not self.recognizes(document):
            raise UnreadableBestiary("it is not a list of monsters, each with an `index`, a `name` and `hit_points`")
        if len(listed := _listed(document)) > MOST_MONSTERS:
            raise UnreadableBestiary(f"it has {len(listed):,} monsters, and the most is {MOST_MONSTERS:,}")
        shelf, sheets, left = Shelf(starter), dict[str, Sheet](), list[LeftToGm]()
        for number, raw in enumerate(listed, 1):
            index = raw.get("index") if isinstance(raw, dict) else None
            which = f"monster {number}" + (f" ({index[:64]})" if isinstance(index, str) else "")
            try:
                kit = Kit(msgspec.convert(raw, Record, strict=False), shelf)
                if kit.record.index in sheets:
                    raise UnreadableBestiary(f"two monsters have the index {quoted(kit.record.index)}")
                sheets[kit.record.index] = _template(kit)
            except msgspec.ValidationError as error:
                raise UnreadableBestiary(in_words(error, which, kind=Record, raw=raw)) from error
            except ValueError as error:
                raise UnreadableBestiary(f"{which}: {error}") from error
            left += (LeftToGm(kit.record.index, name) for name in kit.left_to_gm)
        abilities = {id: Feature(**asdict(ability)) for id, ability in shelf.abilities.items()}
        return Bestiary(Content(abilities=abilities, conditions=shelf.conditions, sheets=sheets), tuple(left))


def _listed(document: object) -> list[object]:
    return document if isinstance(document, list) else [document]


def _template(kit: Kit) -> Sheet:
    """A monster's sheet. The definitions that it needs go on the kit's shelf."""
    record, stats = kit.record, sheet_of(kit)
    if any(kit.uniform(trait.desc)[0].startswith(MAGIC_WEAPONS) for trait in record.special_abilities):
        kit.weapon_tags = ("magical",)
    add_actions(kit)
    for trait in record.special_abilities:
        if trait.spellcasting:
            stats = with_spellcasting(kit, stats, trait, trait.spellcasting)
        elif kit.uniform(trait.desc) == _SHRUGS_OFF and (usage := usage_of(trait)) and usage.times:
            stats = replace(stats, legendary_resistance=usage.times)
        else:
            add_trait(kit, trait)
    for reaction in record.reactions:
        add_trait(kit, reaction, "reaction")
    return replace(stats, abilities=tuple(kit.abilities), traits=tuple(kit.traits))
