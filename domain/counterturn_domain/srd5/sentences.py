"""How the story and the menus speak of `srd5`."""

from counterturn_domain.engine.model.sentences import Outcome, Sentences

SENTENCES = Sentences(
    outcomes={
        "critical": Outcome("{who} hits {target}: a critical hit!", "hit", "defense"),
        "won_contest": Outcome("{who} gets the better of {target}."),
        "lost_contest": Outcome("{who} fails to get the better of {target}."),
    },
    conditions={
        "half_cover": "behind half cover",
        "three_quarters_cover": "behind three-quarters cover",
        "no_cover": "without cover",
    },
    motions={"push": "is pushed back", "dragged": "is dragged along"},
    coated="poisoned",
)
