"""Bank and card statements in PDFs that have text."""
