"""Reactions that were not offered: asking for one, and going back to where it belongs (G60)."""
