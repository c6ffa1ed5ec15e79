"""Using a spell, an ability or an item: aiming it, paying for it and releasing it."""
