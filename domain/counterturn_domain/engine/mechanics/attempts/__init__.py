"""Attacks and checks, whose dice stay open to abilities until they are judged."""
