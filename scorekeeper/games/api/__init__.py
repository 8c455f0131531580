"""The JSON routes for games."""
