"""`action-points`: an AP pool, body parts, dodge, parry and counter attack."""
