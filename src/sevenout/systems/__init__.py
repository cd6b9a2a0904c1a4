"""Betting systems: their language, the built-in catalog, and sessions."""
