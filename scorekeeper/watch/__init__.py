"""Read-only links to one game."""
