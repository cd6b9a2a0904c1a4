"""Craps: a true casino table, and exact answers about betting systems."""

__version__ = "1.0.0"
