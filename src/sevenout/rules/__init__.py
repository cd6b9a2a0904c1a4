"""The rules of craps: pure functions that print nothing and throw no dice."""
