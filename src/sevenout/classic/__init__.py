"""The two classic programs: the statistics table and the simple betting game."""
