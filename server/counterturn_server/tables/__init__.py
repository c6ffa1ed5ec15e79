"""Tables in play: what is stored of each, the commands that it takes, and who is watching it."""
