"""`srd5`: the combat of the fifth edition, as SRD 5.1 gives it."""
