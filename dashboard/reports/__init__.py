"""Files to download or send."""
