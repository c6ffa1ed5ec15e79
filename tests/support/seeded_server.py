"""Counterturn with dice keys that are known beforehand, so that a scene can be played with the dice that it wants."""

import hashlib
import sys
from itertools import count
from pathlib import Path

from counterturn_domain.engine.dice_keys import Keyring, Keys, commitment, face
from counterturn_server.cli import main
from counterturn_server.log import decisions

SEEDED = (sys.executable, "-P", Path(__file__))
"""A `program` for a `Server`."""
SEEDS = Keys("00" * 32, "11" * 32)


def nonce_for(committed, dice):
    """A nonce by which the open key with that commitment first rolls these dice, each given as (sides, face)."""
    key = SEEDS.open
    while commitment(key) != committed:
        key = _after(key)
    nonces = (f"{number:016}" for number in count())
    return next(it for it in nonces if all(face(key, it, n, sides) == shown for n, (sides, shown) in enumerate(dice)))


def _after(key):
    return hashlib.sha256(f"after {key}".encode()).hexdigest()


def _draw_keys(keys):
    last = keys or SEEDS
    return Keyring(keys, Keys(_after(last.open), _after(last.secret))), decisions.new_id() * 2


if __name__ == "__main__":
    decisions._draw_keys = _draw_keys
    main()
