"""The JSON that the routes for games take and give."""
