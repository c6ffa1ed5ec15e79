"""Narration tells one audience what happened in an entry, in sentences."""
