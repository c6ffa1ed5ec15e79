"""How the story and the menus speak of `counter-actions`."""

from counterturn_domain.engine.model.sentences import Advantage, Outcome, Sentences

SENTENCES = Sentences(
    outcomes={
        "critical": Outcome("{who} hits {target}: a critical!", "hit", "defense", "heavy"),
        "jammed": Outcome("{who}'s weapon jams.", "miss"),
        "spilled": Outcome("{who} spills the poison."),
    },
    motions={"push": "is pushed back"},
    conditions={"defensive_stance": "in a defensive stance"},
    weapon_states=("jammed",),
    coated="poisoned",
    leading_groups=("Spells and abilities",),
    advantage=Advantage("lucky", "unlucky", "Make lucky or unlucky", "{roll} is never lucky or unlucky"),
)
