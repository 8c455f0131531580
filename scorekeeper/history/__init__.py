"""Past game nights, the league, players and records."""
