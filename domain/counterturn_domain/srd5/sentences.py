"""How the story and the menus speak of `srd5`."""

from counterturn_domain.engine.model.sentences import Outcome, Sentences

SENTENCES = Sentences(
    outcomes={"critical": Outcome("{who} hits {target}: a critical hit!", "hit", "defense")},
    motions={"push": "is pushed back"},
    coated="poisoned",
)
