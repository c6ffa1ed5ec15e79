"""Importers read users' files: encounters, maps, pictures and rosters."""
