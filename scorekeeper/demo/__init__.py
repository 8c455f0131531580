"""Months of made-up games, for looking around before the first real one."""
