"""Sort payments into spending categories."""
