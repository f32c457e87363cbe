"""Files to download or hand on."""
