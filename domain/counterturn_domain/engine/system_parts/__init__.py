"""The parts that a `System` is made of. Each has a default, which a game may subclass."""
