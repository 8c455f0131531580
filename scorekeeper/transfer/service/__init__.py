"""Bringing a history in, and taking it out."""
