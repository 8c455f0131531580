"""The archive: a group's whole history as JSON Lines. docs/archive-format.md describes it."""
