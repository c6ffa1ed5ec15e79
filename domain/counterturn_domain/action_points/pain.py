"""How much a wound hurts (A25)."""

from counterturn_domain.action_points.anatomy import persons_part
from counterturn_domain.action_points.content import HouseRules, PainRow, Sheet


def pain_of_wound(rules: HouseRules, stats: Sheet, part: str, damage: int) -> int:
    """The pain of one wound: by the table's own rule if it has entered one, and otherwise by our formula."""
    like = persons_part(stats, part) or part
    if not rules.pain_table:
        weight = next((weight for name, weight in rules.pain_weights.items() if name == like), 1)
        return max(1, damage * weight // max(1, rules.pain_base + stats.endurance))
    for name in (part, like, like.removeprefix("left_").removeprefix("right_"), ""):
        if rows := [row for row in rules.pain_table if row.place == name]:
            return _looked_up(rows, stats.endurance, damage)
    return 0


def _looked_up(rows: list[PainRow], endurance: int, damage: int) -> int:
    """The pain in the row of the most damage that was dealt, among the rows of the highest END that is reached."""
    bands = sorted({row.end for row in rows})
    band = max((end for end in bands if end <= endurance), default=bands[0])
    reached = [(row.damage, row.pain) for row in rows if row.end == band and row.damage <= damage]
    return max(reached)[1] if reached else 0
