"""A book's circle for print. Its labels are given apart, for the typesetter, which can find a font for any name."""

from collections.abc import Collection

import numpy as np

from clientlens.figures.circle_layout import SHADE, TRACK, Circle, path
from clientlens.figures.theme import ALARM, darker


def circle_svg(circle: Circle, calls: Collection[int]) -> str:
    plain, called = circle.drawn(calls)
    pixel, span = 1 / circle.unit, circle.high - circle.low

    def discs(dots: np.ndarray, look: str) -> str:
        each = (f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{width * pixel / 2:.4f}"/>' for x, y, width in dots)
        return f"<g {look}>{''.join(each)}</g>"

    track = f'<circle r="1" fill="none" stroke="{TRACK}" stroke-width="{1.5 * pixel:.4f}"/>'
    edge = f'stroke="white" stroke-width="{circle.edge * pixel:.4f}"'
    parts = [track] if circle.has_track else []
    for cloud in circle.clouds:
        parts += [
            f'<path d="{path(each)}" fill="{cloud.colour}" fill-opacity="{SHADE}"/>'
            for each in cloud.outlines
        ]
    for cloud in circle.clouds:
        own = plain[plain.segment == cloud.segment]
        look = f'fill="{cloud.colour}" fill-opacity="{circle.opacity:.2f}" {edge}'
        parts.append(discs(own[["x", "y", "diameter"]].to_numpy(), look))
    rings = called.loc[called.ring > 0, ["x", "y", "ring"]].to_numpy()
    parts.append(discs(rings, f'fill="white" stroke="{ALARM}" stroke-width="{1.2 * pixel:.4f}"'))
    parts.append(discs(called[["x", "y", "diameter"]].to_numpy(), f'fill="{ALARM}"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{circle.size.real:.1f}" height="{circle.size.imag:.1f}" '
        f'viewBox="{circle.low.real:.4f} {-circle.high.imag:.4f} {span.real:.4f} {span.imag:.4f}">'
        f'<g transform="scale(1 -1)">{"".join(parts)}</g></svg>'
    )


def circle_labels(circle: Circle) -> list[dict[str, object]]:
    """x and y are a label's middle, as fractions of the picture from its top left. Its type's size is a fraction of
    the picture's width.
    """
    top_left = complex(circle.low.real, circle.high.imag) * circle.unit
    return [
        {
            "name": "\n".join(label.lines[:-1]),
            "count": label.lines[-1],
            "colour": darker(cloud.colour),
            "x": (label.middle - top_left).real / circle.size.real,
            "y": (top_left - label.middle).imag / circle.size.imag,
            "size": circle.type_size / circle.size.real,
        }
        for label, cloud in zip(circle.labels, circle.clouds, strict=True)
    ]
