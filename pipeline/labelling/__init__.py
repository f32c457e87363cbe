"""A firm's own labels: cluster its heatmaps, read the labels that a person gave them, and retrain."""
