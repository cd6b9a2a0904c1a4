"""What bets and systems come to: edges, the exact solver and the simulator."""
