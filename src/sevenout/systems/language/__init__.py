"""The language of `.craps` files: from text, to a tree of lines, to a system that plays."""
