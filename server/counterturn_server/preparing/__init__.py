"""From a GM's draft to an encounter: its forms, its review, the files that go into it, and the library."""
