"""What the keys of `srd5` are called in rosters, forms and `counterturn play --json`."""

from counterturn_domain.engine.model.columns import AttackKeys, Columns
from counterturn_domain.srd5.defense_phrases import in_a_sheets_words

_SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}

COLUMNS = Columns(
    other_names={
        **{key: f"{word} {key}score {word}score" for key, word in _SCORES.items()},
        "level": "lvl lv",
        "ac": "armorclass armourclass",
        "armor": "armour",
        "hit_dice": "hd",
        "proficiency": "prof pb profbonus proficiencybonus",
        "saves": "save savingthrow savingthrows",
        "skills": "skill",
        "attacks": "numberofattacks attacksperround",
        "attack_bonus": "attack atk tohit hit hitbonus tohitbonus atkbonus attackmod attackmodifier attackroll",
        "damage": "dmg damagedice damageroll attackdamage",
        "damage_type": "dmgtype",
        "casting": "spellcasting castingability spellcastingability",
        "spell_dc": "savedc spellsavedc",
        "spell_attack": "spellattackbonus",
        "slots": "spellslots",
        "resistant": "resist resists resistance resistances damageresistance damageresistances",
        "immune": "immunity immunities damageimmunity damageimmunities",
        "vulnerable": "vulnerability vulnerabilities damagevulnerability damagevulnerabilities",
    },
    labels={"hp": "HP", "ac": "AC", "spell_dc": "spell DC", **_SCORES},
    capitals=("hp", "ac", "dc", *_SCORES),
    examples={"saves": "dex +5, wis +2", "skills": "stealth +6, perception +3", "orders": "shield: always"},
    health="hp",
    attack=AttackKeys("attack_bonus", "damage", "damage_type", "extra_damage", "extra_damage_type"),
    phrases=dict.fromkeys(("resistant", "immune", "vulnerable"), in_a_sheets_words),
    from_bonus=dict.fromkeys(_SCORES, lambda modifier: 10 + 2 * modifier),
)
