"""Cards say what a weapon, a spell, an ability or a condition does, in sentences that are made from its data."""
