"""One function for each thing that a table does to a game."""
