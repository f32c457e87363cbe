"""Tell harm from habit: changes from a client's own past, and markers that need no pattern."""
