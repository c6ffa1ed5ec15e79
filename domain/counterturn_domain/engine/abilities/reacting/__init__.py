"""Abilities that something sets off, be they automatic or asked."""
