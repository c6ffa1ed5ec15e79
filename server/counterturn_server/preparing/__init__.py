"""Turns a GM's draft into an encounter: its forms, its review, the files that go into it, and the library."""
