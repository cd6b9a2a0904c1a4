"""Rolls, seeded streams of them, and recorded files."""
