"""What the keys of `counter-actions` are called in rosters, forms and `counterturn play --json`."""

from counterturn_domain.engine.model.columns import Columns

COLUMNS = Columns(
    other_names={"essence": "mana", "armor": "armour", "skills": "skill", "instincts": "instinct"},
    examples={"orders": "feint: never", "instincts": "will 2", "skills": "swords 3, bows 1"},
    suggested=("skill", "instinct"),
    always_printed={"loaded": 0},
)
