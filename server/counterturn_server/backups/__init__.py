"""Backups of a whole store, in one form for both kinds of store."""
