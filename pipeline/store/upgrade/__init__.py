"""Bring what earlier releases stored up to date, once, so that no other code knows of their formats."""
