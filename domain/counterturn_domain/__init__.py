"""The game: no I/O, clock or randomness of its own."""
