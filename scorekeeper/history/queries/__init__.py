"""The SQL that reads lists of games and their statistics."""
