"""The mechanics that rule systems share: rolls, damage, gear, movement, doors and turns."""
