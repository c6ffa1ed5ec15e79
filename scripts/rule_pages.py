"""Rewrite the last section of each rules page in docs/ from its rulebook: `.venv/bin/python scripts/rule_pages.py`."""

import textwrap
from pathlib import Path

from counterturn_domain.engine.rule import Rule
from counterturn_server.systems import SYSTEMS

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGES = {
    "G": DOCS / "common-rules.md",
    "A": DOCS / "action-points.md",
    "C": DOCS / "counter-actions.md",
    "S": DOCS / "srd5.md",
}
MARKER = "<!-- From here on, scripts/rule_pages.py writes this page from the rulebook.py files. -->\n"
ORIGINS = {"game": "the game's rule", "ours": "our default", "both": "the game's rule, with our details"}


def rules(letter: str) -> list[Rule]:
    every = {rule.id: rule for system in SYSTEMS.values() for rule in system.rules.values()}
    numbered = (rule for rule in every.values() if rule.id.rstrip("0123456789") == letter)
    return sorted(numbered, key=lambda rule: int(rule.id[1:]))


def fresh(letter: str) -> str:
    """The page as it should be."""
    head, _ = PAGES[letter].read_text(encoding="utf-8").split(MARKER)
    paragraphs = (f"**{rule.id}. {rule.title}** (*{ORIGINS[rule.origin]}*). {rule.text}" for rule in rules(letter))
    return head + MARKER + "".join(f"\n{textwrap.fill(text, 120, break_on_hyphens=False)}\n" for text in paragraphs)


if __name__ == "__main__":
    for letter, page in PAGES.items():
        page.write_text(fresh(letter), encoding="utf-8")
