"""The phrases that entries are made of, each with its meaning. `wording` explains the words in capitals."""
