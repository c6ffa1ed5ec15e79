"""What the keys of `action-points` are called in rosters, forms and `counterturn play --json`."""

from counterturn_domain.engine.model.columns import Columns

COLUMNS = Columns(
    other_names={
        "level": "lvl lv",
        "str": "strength",
        "dex": "dexterity",
        "end": "endurance con constitution",
        "str_bonus": "strengthbonus strengthmod strengthmodifier strmod",
        "dex_bonus": "dexteritybonus dexteritymod dexteritymodifier dexmod",
        "armor": "armour",
        "skills": "skill",
    },
    labels={"str": "strength", "dex": "dexterity", "end": "endurance", "hp": "HP", "ap": "AP"},
    gauge_phrases={"uses": "uses of {}"},
    capitals=("ap", "hp", "str", "dex", "end"),
    examples={
        "orders": "defense: parry",
        "special_moves": "rush abilities: lunge",
        "skills": "swords 3, bows 1",
        "hp": "head 12, torso 30",
        "armor": "head 12, torso 30",
    },
    suggested=("skill", "needs"),
    health="hp",
    main_part="torso",
    figure=("head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"),
    always_printed={"loaded": 0, "uses": {}},
)
