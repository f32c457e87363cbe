"""One module a country: its names, firms and banks."""
