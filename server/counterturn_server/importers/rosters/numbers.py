"""Reads numbers as spreadsheets and stat blocks write them. Each function gives None for any other text."""

import re
import unicodedata
from decimal import Decimal

_NUMBER = re.compile(r"'?([+-]? ?\d{1,9})(?:[.,](\d{1,16}))?(e[+-]?\d{1,2})?")
_ASIDE = re.compile(r"([^(]+)\((.*)\)\.?")
_DISTANCE = re.compile(
    r"""[{"' ]* (?:(?:walk|fly|swim|climb|burrow|speed)[a-z]*["': ]+)?
    (?P<length>\d[\d.,e+]*?) \s* (?:(?P<metric>m|meters?|metres?)|ft\.?|feet|')?
    (?P<more>[,;/]\s*[^\d\s].*|\s[a-z(].*)? }?""",
    re.VERBOSE,
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{{2,4}}|\d\d?[-. ]+{_MONTH}|{_MONTH}[-. ]+\d+")
_FEET_IN_A_METER = Decimal(10) / 3
"""As games convert it: 1.5 m is 5 ft."""


def plain(cell: str) -> str:
    """The start of a cell, in lower case, with ordinary digits, signs and spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell[:200]).lower().replace("−", "-").replace("–", "-").split())


def decimal(text: str) -> Decimal | None:
    """Reads a number such as `15.14`, `15,14` or `1.5e+01`."""
    found = _NUMBER.fullmatch(text)
    return Decimal(f"{found[1].replace(' ', '')}.{found[2] or 0}{found[3] or ''}") if found else None


def whole(text: str) -> int | None:
    """Reads a whole number. `12.0` and `12,00` are twelve. `12.000` could be twelve thousand, and gives None."""
    number = None if re.search(r"[.,]\d{3}$", text) else decimal(text)
    return int(number) if number is not None and number == int(number) else None


def split_aside(text: str) -> tuple[str, str]:
    """`22 (4d8+4)` gives `22` and `4d8+4`. Without brackets, the aside is empty."""
    found = _ASIDE.fullmatch(text)
    return (found[1].strip(), found[2].strip()) if found else (text, "")


def first_distance(text: str) -> tuple[int, bool] | None:
    """The feet that `30 ft., fly 60 ft.` or `9 m` begins with, and whether more follows."""
    if not (found := _DISTANCE.fullmatch(text)):
        return None
    if found["metric"]:
        meters = decimal(found["length"])
        feet = None if meters is None else round(meters * _FEET_IN_A_METER)
    else:
        feet = whole(found["length"])
    return None if feet is None else (feet, bool(found["more"]))


def is_signed(text: str) -> bool:
    return text.lstrip("'")[:1] in ("+", "-")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
