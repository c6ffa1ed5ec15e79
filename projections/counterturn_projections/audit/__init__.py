"""Looking back: replays, explanations and the report."""
