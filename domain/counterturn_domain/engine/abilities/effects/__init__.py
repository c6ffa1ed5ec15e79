"""Carrying out an ability's effects. Most modules are one kind of effect, and `running` takes a list in order."""
