"""The editor of definitions: its sentences and menus, its review of a draft, and its trial on a dummy."""
