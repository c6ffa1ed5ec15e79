"""Checking, importing and packing up logs."""
