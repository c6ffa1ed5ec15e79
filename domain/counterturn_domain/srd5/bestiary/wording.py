"""Splits an entry into sentences, makes those uniform, and gives the patterns that are written over them."""

import re

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
_STATES = (
    "blinded|charmed|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|restrained|stunned|unconscious"
)
KINDS = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
TILES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}

DAMAGE_TYPES = tuple(_TYPES.split("|"))

_SHORTHAND = {
    "DAMAGES": "DICE TYPE damage(?:,? (?:plus|and) DICE TYPE damage)*",
    "STATES": "STATE(?:(?:,? and |, )STATE)*",
    "TARGET": "(?:(?:the|an?|that) (?:(?:STATE|cursed|grappled|affected) )?(?:target|creature)|it)",
    "OWNER": "(?:SELF|it|she|he)",
    "ITS": "(?:its|her|his)",
    "DICE": r"(?:[1-9]\d?d[1-9]\d?(?:[+-]\d{1,3})?|\d{1,3})",
    "NUMBER": r"[1-9]\d{0,2}",
    "COUNT": f"(?:{'|'.join(_NUMBERS)}|an?)",
    "TYPE": f"(?:{_TYPES})",
    "STATE": f"(?:{_STATES})",
    "KIND": f"(?:{'|'.join(KINDS)}|elf)",
    "SIZE": "(?:medium|large|huge)",
    "SCORE": "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)",
    "WORDS": "[a-z'-]+(?: [a-z'-]+){0,3}?",
}
"""The words in capitals that a pattern may use. `SELF` is not one: the text has it for the monster's name."""

_SHORTEST_ENDING = 6
"""A name's ending of so many letters can stand for it, as "sphinx" does for an androsphinx."""
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])(?!Hit:)")
_UNIFORM = {
    r"[‘’]": "'",
    r"[−–]": "-",
    r"—": "--",
    r"(?:\b| ?(?<=\d))ft\b\.?": " feet",
    r"  ": " ",
    r"\(l(?=d\d)": "(1",
    r"(\d+d\d+) ([+-]) (\d+)(?= [a-z]+ damage)": r"\1\2\3",
    r"\b\d+ ?\( ?(\d+d\d+) ?([+-]) ?(\d+) ?\)": r"\1\2\3",
    r"\b\d+ ?\((\d+d\d+)\)": r"\1",
    r" ([,.])": r"\1",
    r"\bhit\. point": "hit point",
    r"[.:]+$": "",
}
"""What takes the place of each way to spell a thing. An average gives way to its dice."""


class Unread(Exception):
    """A sentence is not understood for certain."""


def pattern(written: str) -> re.Pattern[str]:
    """Compiles a pattern, with its shorthand spelled out."""
    while (longer := re.sub("[A-Z]{3,}", lambda word: _SHORTHAND.get(word[0], word[0]), written)) != written:
        written = longer
    return re.compile(written)


def sentences(text: str) -> list[str]:
    """A text's sentences, as they are written."""
    return _SENTENCE_END.split(" ".join(text.split()))


def names_for(name: str, kind: str) -> re.Pattern[str]:
    """How an entry speaks of its own monster: "the troll", "this ghost", or "the dragon" for an Adult Red Dragon."""
    words = set(re.findall(r"[\w'-]+", name.lower().replace("’", "'"))) | ({kind} & {"fiend", "elemental", "dragon"})
    words |= {word[-size:] for word in words for size in range(_SHORTEST_ENDING, len(word)) if word.isalpha()}
    words -= {"of", "form", "target", "creature", "attack"}
    word = "|".join(map(re.escape, sorted(words, key=lambda it: (-len(it), it)))) or "SELF"
    return re.compile(rf"\b(?:the|this) (?:{word})(?: (?:{word}))*\b(?! damage)")


def uniform(sentence: str, own_names: re.Pattern[str]) -> str:
    """A sentence as patterns expect it: in small letters, with no full stop, and with `SELF` for the monster."""
    text = sentence.lower()
    for spelling, usual in _UNIFORM.items():
        text = re.sub(spelling, usual, text)
    return own_names.sub("SELF", text)


def count_of(word: str) -> int:
    """The number that a word such as "two", "twice" or "a" stands for."""
    return _NUMBERS.index(word) + 1 if word in _NUMBERS else 2 if word == "twice" else 1


def all_of(shorthand: str, text: str) -> list[str]:
    """Each word in a text that a shorthand such as `TYPE` stands for."""
    return pattern(rf"\b{shorthand}\b").findall(text)


def id_of(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "").replace("’", "")))


def key_of(name: str) -> str:
    """What is the same in every mention of an action, such as `claw` for "Claws (Hybrid Form Only)"."""
    return re.sub("(?<!s)s$", "", id_of(name.partition("(")[0]).replace("hooves", "hoof"))[:40]
