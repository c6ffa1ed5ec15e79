"""A rule, and the three things that one produces: objections, impossibilities and terms."""

from collections.abc import Iterable
from typing import Literal

from counterturn_domain.values import Value


class Objection(Value):
    """Why something may not be done. The GM can waive it."""

    rule: str
    text: str


Objections = Iterable[Objection]


class Impossible(Exception):
    """An objection that nobody can waive, because there would be nothing to resolve."""

    def __init__(self, objection: Objection) -> None:
        super().__init__(objection.text)
        self.objection = objection


class Term(Value):
    """One labeled addend of a roll or a score."""

    label: str
    value: int
    rule: str
    gm_label: str = ""
    """What the GM reads instead, if `label` keeps another side's secret."""

    def label_for(self, side: str | None) -> str:
        """Its label as a side reads it, or with None as the GM does."""
        return (side is None and self.gm_label) or self.label


class Rule(Value):
    """One rule, with the text that the docs print. Every refusal and every term of a roll cites a rule by its id."""

    id: str
    origin: Literal["game", "ours", "both"]
    """Whether the published game states it, we rule it, or the game states it and we rule the details."""
    title: str
    text: str

    def forbids(self, why: str) -> Objection:
        """An objection to yield. The GM can waive it."""
        return Objection(self.id, f"{why} ({self.id}).")

    def rules_out(self, why: str) -> Impossible:
        """An objection to raise. Nobody can waive it."""
        return Impossible(self.forbids(why))

    def term(self, label: str, value: int) -> Term:
        """A labeled addend that this rule gives to a roll or a score."""
        return Term(label, value, self.id)
