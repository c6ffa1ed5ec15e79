"""Moved to `mechanics/orders.py`."""

from counterturn_domain.engine.mechanics.orders import orders_of

__all__ = ["orders_of"]
