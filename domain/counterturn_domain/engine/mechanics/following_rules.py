"""The common rule for following a leader."""

from counterturn_domain.engine.rule import Rule

G55 = Rule("G55", "ours", "Following a leader",
    "After `follow {target}`, each move that your leader makes while exploring is followed by one of yours, in the "
    "same entry. Followers go in file, the nearest first, in the steps of the one ahead. Such a move counts as your "
    "turn, sets things off, and is stopped as any other is (G44). You stay where you are while you cannot move, or "
    "would lose something that you have readied. You go around known traps, or else stay behind. You stop following "
    "by a move of your own, or `follow` with no target. A fight only suspends it. The GM's `lead {target}` has a "
    "whole side follow.")  # fmt: skip
