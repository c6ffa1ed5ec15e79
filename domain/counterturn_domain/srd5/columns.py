"""What the keys of `srd5` are called in rosters, forms and `counterturn play --json`."""

from counterturn_domain.engine.model.columns import Columns

COLUMNS = Columns(labels={"hp": "HP", "ac": "AC"}, capitals=("hp", "ac"), health="hp")
