"""A cloud's density, as nested outlines. Each is filled with one faint colour, which so deepens towards the middle."""

import numpy as np

LEVELS = np.array([0.02, 0.07, 0.16, 0.3, 0.47, 0.66, 0.85])  # Shares of the peak, outermost first.
RAYS, STEPS = 72, 32
MOST_DOTS = 600  # More would not change the outlines.
BLUR = 0.75  # In the cloud's deviations.
NARROWEST = 0.08  # Of the room, so that a cloud of one client, or of identical ones, has a shape.


def outlines(offsets: np.ndarray, room: float) -> np.ndarray:
    """Points are complex numbers, measured from the cloud's centre. Returns a row of them for each level."""
    blur = max(BLUR * np.sqrt(np.mean(abs(offsets) ** 2) / 2), NARROWEST * room)
    directions = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
    radii = np.linspace(room + 2 * blur, 0, STEPS)
    gaps = (directions[:, None] * radii)[..., None].astype(np.complex64) - offsets[:MOST_DOTS].astype(
        np.complex64
    )
    density = np.exp(-((abs(gaps) / np.float32(blur)) ** 2) / 2).sum(axis=2)
    # Rising all the way in, so that a ray crosses each level once.
    heights = np.log(np.maximum.accumulate(density, axis=1) / density[:, -1:] + 1e-9)
    reach = np.array([np.interp(np.log(LEVELS), ray, radii) for ray in heights]).T
    # Eased towards the room's edge, so that neighbours touch and do not run together.
    return reach / (1 + (reach / (1.1 * room)) ** 6) ** (1 / 6) * directions
