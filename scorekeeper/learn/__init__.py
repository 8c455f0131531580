"""The rules page, the card checker, the named suit and the length of a game."""
