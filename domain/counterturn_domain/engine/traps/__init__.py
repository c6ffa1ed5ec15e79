"""Traps and hazards, and searching for them and for secret doors."""
