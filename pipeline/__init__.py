"""The analysis, from files to runs. Imports no interface code, so it also works from a notebook."""
