"""Rewords a refusal that was written for the author of a file, for somebody who sees only the editor's sentences."""

import re
from collections import Counter
from functools import cache

from counterturn_domain.engine.system import System
from counterturn_server.preparing.editor.phrasebook import phrasebook
from counterturn_server.preparing.editor.wording import wording_for


def in_editors_words(system: System, fault: str) -> str:
    """The refusal as the wording's `refusals` put it, with each key that is left called what the editor calls it."""
    for pattern, words in wording_for(system).refusals.items():
        fault = re.sub(pattern, words, fault)
    labels = _labels(system)
    return re.sub(r"(?:\b[Aa]n? )?`(\w+)`", lambda key: f"“{labels.get(key[1], key[1])}”", fault)


@cache
def _labels(system: System) -> dict[str, str]:
    """What the editor calls each key and each kind of effect. Where a key has several labels, the commonest counts."""
    sentences = phrasebook(system).sentences.values()
    labels = Counter((blank.key, blank.label) for one in sentences for blank in one.blanks if "<" not in blank.label)
    kinds = {tag: one.title for one in sentences for tag in one.tag.values()}
    return {key: label for (key, label), _ in reversed(labels.most_common())} | kinds
