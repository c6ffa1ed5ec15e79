"""Views show the present state of a table, as one audience may see it."""
