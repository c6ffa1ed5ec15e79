"""The part of a rule system that reads creatures from a file which other tools for its game share."""

from counterturn_domain.engine.model.content import Content
from counterturn_domain.values import Value


class LeftToGm(Value):
    """An entry of a creature's that the rules do not wholly carry out, so that the GM is given its text."""

    sheet: str
    name: str


class Bestiary(Value):
    """The creatures of one file."""

    content: Content
    """A template for each, and the definitions that those need besides the starter set's."""
    left_to_gm: tuple[LeftToGm, ...] = ()


class UnreadableBestiary(ValueError):
    """A bestiary cannot be read. The message gives the cause, for a GM."""


class Bestiaries:
    """How a game's bestiaries are read. By default it has none."""

    def recognizes(self, document: object) -> bool:
        """Whether a parsed JSON file is meant as one, be it sound or not."""
        return False

    def read(self, document: object, starter: Content) -> Bestiary:
        """Reads a parsed JSON file. Raises `UnreadableBestiary`."""
        raise UnreadableBestiary("these rules read no bestiary")
