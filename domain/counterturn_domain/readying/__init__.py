"""Readied actions (C26 to C30): rules that a system takes in by listing this package in its `includes`."""
