"""The figures in Butler and Simpson (2023), section 4."""

CHAIN, NEIGHBOUR, SINGLE, GROUPED = "Chain rule", "Nearest neighbour", "Single-kernel CNN", "Grouped CNN"

F1_ON_HEATMAPS = {CHAIN: 0.786, SINGLE: 0.861, GROUPED: 0.943}
F1_ON_VECTORS = {NEIGHBOUR: 0.257, SINGLE: 0.804, GROUPED: 0.770}
CROSS_VALIDATED_F1 = 0.948
RESAMPLES = 200_000
BOOTSTRAP_P = 2e-5
SCORES = {"All": (0.112, 0.20), "Tetris": (0.558, 0.131), "Non-Tetris": (0.034, 0.046)}  # Mean and deviation.
