"""The forms that several of a game's pages share."""
