"""From entries to games, with each hand's points."""
