"""Answers to questions about a game's rules."""
