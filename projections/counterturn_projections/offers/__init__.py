"""Offers tell a seat what it may do now: menus of declarations, and the GM's rulings."""
