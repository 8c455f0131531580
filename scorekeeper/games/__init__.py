"""Setting a game up, scoring its hands, changing its seats and finishing it."""
