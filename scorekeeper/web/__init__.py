"""What every route shares: access marks, CSRF, rate limits, errors, headers and assets."""
