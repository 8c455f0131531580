"""The pages for starting and playing a game."""
