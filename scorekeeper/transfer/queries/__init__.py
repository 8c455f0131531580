"""The SQL behind imports, exports and restores."""
