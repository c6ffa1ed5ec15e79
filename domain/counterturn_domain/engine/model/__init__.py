"""The engine's data: the encounter, the table, seats and commands, and questions that only read them."""
