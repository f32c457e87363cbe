"""Spending patterns after Butler and Simpson (2023): heatmaps, the network, contours and the score."""
