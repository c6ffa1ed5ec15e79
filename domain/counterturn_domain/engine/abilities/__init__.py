"""Spells, abilities and conditions as data: using them, reacting with them, and carrying out their effects."""
