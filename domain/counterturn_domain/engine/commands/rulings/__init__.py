"""The GM's rulings: ordinary logged commands, taken at any time, also in the middle of an interrupt."""
