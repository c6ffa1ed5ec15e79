"""The GM's rulings on a dungeon."""
