"""Verifies and imports exported logs, and exports replays."""
