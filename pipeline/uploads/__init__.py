"""Stored uploads: their files, the rows that they repeat, and the rows that count."""
