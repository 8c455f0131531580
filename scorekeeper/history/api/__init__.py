"""The JSON routes for the history."""
