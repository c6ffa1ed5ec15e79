"""What each audience is told of a table. Pure functions of the state and the log."""
