"""`counter-actions`: three to five actions a round, counter actions and readied actions."""
