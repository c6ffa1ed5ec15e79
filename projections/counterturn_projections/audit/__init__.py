"""These projections read the log back: replays, explanations, previews of verdicts and the report."""
