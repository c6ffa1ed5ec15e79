"""The small pieces of a card's sentences: lists, names, creatures and numbers. The owner speaks, as "I"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.amounts import Amount, Scale, read_amount
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.system import System

ME = "I"
_NUMBERS = {
    "rank": "the rank",
    "act.rank": "its rank",
    "stacks": "the number of stacks",
    "margin": "the roll's margin",
    "amount": "that damage",
    "dealt": "what was really lost",
    "hits": "the number of my hits",
}
_ROLES = {"me": ME, "target": "the target", "actor": "the one acting", "subject": "its target", "source": "its source"}


@dataclass(frozen=True)
class Wording:
    """What a sentence needs in order to name things: the system, the definitions, and who is in each role."""

    system: System
    content: Content
    roles: Mapping[str, str] = field(default_factory=dict)
    """The words for each role, where the usual ones would not do."""
    moment: str = "it"
    """What an ability can change or cancel."""

    def role(self, role: str) -> str:
        return self.roles.get(role) or _ROLES[role]

    def name(self, key: str) -> str:
        """What a gauge, a roll or a check is called."""
        return self.system.cards.name(key)

    def condition(self, key: str) -> str:
        return title(self.content.conditions.get(key), key)

    def ability(self, key: str) -> str:
        return title(self.content.abilities.get(key) or self.content.spells.get(key), key)

    def number(self, name: str) -> str:
        """A number's name, such as `me.might`, in words."""
        role, _, key = name.partition(".")
        return _NUMBERS.get(name) or f"{whose(self.role(role))} {self.name(key)}"

    def amount(self, amount: Amount, scale: Scale | None = None) -> str:
        """A sum of dice and names, in words."""
        read = read_amount(amount)
        rolled = str(read.dice) if read.dice.sides or read.dice.flat or not read.names else ""
        terms = [rolled, *(f"{'+' if sign > 0 else '-'} {self.number(name)}" for sign, name in read.names)]
        text = " ".join(filter(None, terms)).removeprefix("+ ")
        if scale == "none":
            return "0"
        if scale is None:
            return text
        return f"{'half of' if scale == 'half' else 'twice'} {f'({text})' if ' + ' in text or ' - ' in text else text}"

    def measure(self, amount: Amount, unit: str, scale: Scale | None = None) -> str:
        """An amount of something: "2d6 fire damage", or "fire damage equal to 1d6 + my might"."""
        text = self.amount(amount, scale)
        return f"{unit} equal to {text}" if " " in text else f"{text} {unit}"

    def signed(self, amount: Amount) -> str:
        text = self.amount(amount)
        return text if text.startswith("-") else f"+ {text}" if text[0].isalpha() else f"+{text}"

    def payment(self, pay: Mapping[str, int]) -> str:
        return listing(counted(due, self.name(key)) for key, due in pay.items() if due)


def title(thing: Definition | None, key: str) -> str:
    """A definition's name, as the heading of its card."""
    return capitalized(thing.name if thing and thing.name else humanize(key))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalized(text) + ("" if text.rstrip("”").endswith((".", "!", "?")) else ".")


def listing(parts: Iterable[str], joiner: str = "and") -> str:
    """The parts as "a, b and c"."""
    *others, last = [*filter(None, parts)] or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: int, plural: str) -> str:
    """ "1 action" or "2 actions". A word that is no plural, such as "focus", stays as it is."""
    singular = plural if plural.endswith(("ss", "us", "os")) else plural.removesuffix("s")
    return f"{count} {singular if count == 1 else plural}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeio' or noun.startswith(('un', '8', '11 ', '18 ')) else 'a'} {noun}"


def whom(who: str, by: str = "") -> str:
    """A creature as the object of what `by` does."""
    return who if who != ME else "myself" if by == ME else "me"


def whose(who: str) -> str:
    return {ME: "my", "it": "its"}.get(who, f"{who}'s")


def does(who: str, doing: str) -> str:
    """A creature with a verb that agrees with it. `doing` starts with the verb's plain form."""
    verb, space, rest = doing.partition(" ")
    if who == ME:
        verb = "am" if verb == "be" else verb
    elif verb not in ("would", "cannot"):
        verb = {"be": "is", "have": "has"}.get(verb) or verb + ("es" if verb.endswith(("s", "sh", "o")) else "s")
    return f"{who} {verb}{space}{rest}"


def ground(area: Area) -> str:
    """An area's shape and size."""
    match area.shape:
        case "around":
            return f"the {area.size} ft around me"
        case "burst":
            return f"a burst of {area.size} ft radius"
        case shape:
            return with_article(f"{area.size} ft {shape}")
