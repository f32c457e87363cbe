"""The only code that touches the database or the data folder."""
