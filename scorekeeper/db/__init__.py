"""Tables, group-scoped queries and migrations. Nothing here commits."""
