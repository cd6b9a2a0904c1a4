"""A game in progress: its players, the words of the dealer, and the saved journal."""
