"""Projections turn a table's state and log into what each audience is told. They are pure functions."""
