"""How play is interrupted: triggers, the reactions that they set off, and prompts that ask somebody."""
