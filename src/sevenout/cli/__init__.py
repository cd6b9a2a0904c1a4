"""The `craps` command: one module a command, and their output."""
