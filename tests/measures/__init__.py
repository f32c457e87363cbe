"""Measures against the simulators' known truth, which the tests and benchmarks share."""
