"""The full-screen table. It sends calls and shows events, and holds no rules."""
