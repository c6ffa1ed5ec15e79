"""How the story and the menus speak of `action-points`."""

from counterturn_domain.engine.model.sentences import Advantage, Outcome, Sentences

SENTENCES = Sentences(
    outcomes={
        "dodged": Outcome("{target} dodges the attack.", "miss", "defense", "evade"),
        "parried": Outcome("{target} parries the attack.", "miss", "defense", "block"),
    },
    motions={"push": "is pushed back"},
    advantage=Advantage("lucky", "unlucky", "Make lucky or unlucky", "{roll} is never lucky or unlucky"),
)
