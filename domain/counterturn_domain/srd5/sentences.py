"""How the story and the menus speak of `srd5`."""

from counterturn_domain.engine.model.sentences import Outcome, Sentences

_SAVES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_SAVE_NAMES = {name[:3].lower(): name for name in _SAVES} | {"death": "death"}
_SAVE_OUTCOMES = {
    f"{result}_{key}_save": Outcome(
        f"{{who}} {verb} the {name} save.", against="difficulty", shown_as="success" if result == "made" else "failure"
    )
    for key, name in _SAVE_NAMES.items()
    for result, verb in (("made", "makes"), ("failed", "fails"))
}

SENTENCES = Sentences(
    outcomes={
        **_SAVE_OUTCOMES,
        "critical": Outcome("{who} hits {target}: a critical hit!", "hit", "defense", "heavy"),
        "won_contest": Outcome("{who} gets the better of {target}.", shown_as="success"),
        "lost_contest": Outcome("{who} fails to get the better of {target}.", shown_as="failure"),
    },
    conditions={
        **{name: name for name in ("invisible", "prone", "stable", "unconscious")},
        **{name: name.replace("_", " ") for name in ("held_fast", "struck_blind", "among_spirits", "beside_a_sleeper")},
        "half_cover": "behind half cover",
        "three_quarters_cover": "behind three-quarters cover",
        "no_cover": "without cover",
    },
    kinds={
        **{kind: f"a {kind}" for kind in ("beast", "celestial", "construct", "dragon", "fiend", "giant", "humanoid")},
        **{kind: f"a {kind}" for kind in ("monstrosity", "plant")},
        **{kind: f"an {kind}" for kind in ("aberration", "elemental", "ooze")},
        **{kind: kind for kind in ("fey", "undead")},
        "not_humanoid": "not a humanoid",
        "unliving": "undead or a construct",
    },
    motions={"push": "is pushed back", "dragged": "is dragged along"},
    rank="level",
    coated="poisoned",
)
