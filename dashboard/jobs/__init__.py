"""Slow work, done outside the web process so that pages stay quick and small."""
