"""Client segments: Gaussian mixtures, judged by silhouettes and laid out on a circle."""
