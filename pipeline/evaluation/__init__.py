"""Measures of how well each stage does."""
