"""The SQL that loads and stores games, players and results."""
