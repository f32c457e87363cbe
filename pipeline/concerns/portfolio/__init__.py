"""Concerns and events in a portfolio."""
