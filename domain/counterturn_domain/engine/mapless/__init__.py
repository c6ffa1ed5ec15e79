"""What follows from play with no map, for `declarations` and the mechanics to use."""
