"""What a seat may do now: menus of declarations, and the GM's rulings."""
