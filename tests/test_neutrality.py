"""What serves every game holds no word of any of ours. Each system's package brings its own."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NEUTRAL = (
    "domain/counterturn_domain",
    "projections/counterturn_projections",
    "server/counterturn_server",
    "clients/counterturn_client",
    "clients/web/src",
    "clients/web/public",
)
NOT_NEUTRAL = {"action_points", "counter_actions", "srd5", "readying", "static", "examples"}
"""The games, the rules that they share, the built client and the example encounters."""

GAME_WORDS = re.compile(
    r"""(?<![a-z])(
        action.points?|counter.actions?|ap|parr(y|ie[sd])|dodge[sd]?|feint(s|ed)?|jam(s|med)|(un)?lucky|essence
        |extra.uses|special.moves?|specialt(y|ies)|maneuvers?|instincts?|masteries|skills?|pain|torso
        |(left|right).(arm|leg)|full.turn|free.action|advantage.attack|defensive.stance|coup.de.grace
        |srd5?|fifth.edition|armor.class|bonus.actions?|opportunity.attacks?|saving.throws?|death.saves?
        |spell.slots?|cantrips?|concentration|proficiency|legendary|multiattack|finesse
    )(?![a-z])|["'](spilled|critical|loaded)["']""",
    re.VERBOSE | re.IGNORECASE,
)
STORED = ('Luck = Literal["lucky", "unlucky"]',)
"""Lines that define what logs already hold."""


@pytest.mark.parametrize("folder", NEUTRAL)
def test_no_word_of_any_game_is_left_in(folder):
    sources = [
        path
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".ts", ".tsx", ".css", ".html", ".toml")
        and NOT_NEUTRAL.isdisjoint(path.relative_to(ROOT).parts)
    ]
    found = [
        f"{path.relative_to(ROOT)}:{number}: {word[0]}"
        for path in sources
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if line not in STORED and (word := GAME_WORDS.search(line))
    ]
    assert sources
    assert not found, "\n".join(found)
