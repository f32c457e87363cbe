"""Everything that faces a person: pages, exports and the command line."""
