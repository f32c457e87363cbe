"""The commands behind `clientlens`. Each imports what it needs when it runs, so that all start quickly."""
