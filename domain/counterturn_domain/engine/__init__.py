"""The referee that every rule system runs on. It imports none of them.

A command enters at `decide`. Rules are written with the modules at the top of this folder: `declarations`, `forms`,
`frames`, `play`, `rule` and `scene`. pyproject.toml lists the layers.
"""
