"""A declaration with blanks in it: what options, client forms and standing orders are all made from."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.model.steps import Step
from counterturn_domain.values import Value

Kind = Literal["choice", "target", "tile", "tiles", "path", "number", "text", "flag", "faces"]


class Blank(Value, cache_hash=True):
    name: str
    label: str
    kind: Kind
    choices: tuple[tuple[object, str], ...] = ()
    """Values, with their labels."""
    tried: bool = False
    """Each choice is put to the rules, and only the legal ones are offered. A form has at most one such blank."""
    optional: bool = False
    least: int | None = None
    most: int | None = None
    sides: tuple[int, ...] = ()
    only_if: tuple[str, str] | None = None
    warnings: tuple[tuple[object, str], ...] = ()
    """The choices that are probably a mistake, each with the reason."""
    deliberate: bool = False
    """It must be filled in on purpose, whatever its choices are."""
    if_empty: str | None = None
    """What it means to leave it empty, if it is optional."""

    @property
    def may_be_preset(self) -> bool:
        """Whether its first choice can stand without anybody's having picked it. One with a warning never can."""
        return not (self.deliberate or (self.warnings and self.choices and self.choices[0][0] in dict(self.warnings)))


class Form(Value):
    step: Step
    label: str
    blanks: tuple[Blank, ...] = ()
    warning: str | None = None
    """What sending it would lose, or why it would do nothing. A client says so first, and has it confirmed."""
    front: bool = False
    """It is listed before all others, because the chance to take it will pass."""
    note: str | None = None
    """A remark to go with the label, which needs no confirming."""

    def with_warning(self, warning: str | None) -> "Form":
        """The same form, with one more warning."""
        return replace(self, warning=f"{self.warning} {warning}" if self.warning else warning) if warning else self


def spoken(word: str) -> str:
    return word.replace("_", " ")


def choice(name: str, label: str, words: Iterable[str], *, optional: bool = False, tried: bool = False) -> Blank:
    return Blank(name, label, "choice", tuple((word, spoken(word)) for word in words), tried, optional)


def deliberate(blank: Blank) -> Blank:
    return replace(blank, deliberate=True)


def narrowed(blank: Blank, choices: tuple[tuple[object, str], ...]) -> Blank:
    """The blank with only these of its choices."""
    kept = dict(choices)
    return replace(blank, choices=choices, warnings=tuple([one for one in blank.warnings if one[0] in kept]))


def with_warnings(blank: Blank, warnings: Mapping[object, str]) -> Blank:
    """The blank with warnings on more of its choices. Those go behind the ones that have none."""
    if not warnings:
        return blank
    warned = dict(blank.warnings)
    choices = sorted(blank.choices, key=lambda one: 2 if one[0] in warned else one[0] in warnings)
    return replace(blank, choices=tuple(choices), warnings=(*warnings.items(), *blank.warnings))


def tile_among(name: str, label: str, tiles: Iterable[tuple[int, int]]) -> Blank:
    return Blank(name, label, "tile", tuple([(tile, f"[{tile[0]}, {tile[1]}]") for tile in tiles]), tried=True)


def number(name: str, label: str, least: int, most: int, *, optional: bool = False) -> Blank:
    return Blank(name, label, "number", least=least, most=most, optional=optional)


def text(name: str, label: str, *, optional: bool = False) -> Blank:
    return Blank(name, label, "text", optional=optional)


def flag(name: str, label: str) -> Blank:
    return Blank(name, label, "flag", optional=True)
