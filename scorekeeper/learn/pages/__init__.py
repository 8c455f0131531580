"""The pages that explain a game."""
