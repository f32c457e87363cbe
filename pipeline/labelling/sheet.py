"""The contact sheet: one page that shows every cluster, and names no client."""

import base64

import cv2
import numpy as np
import pandas as pd
from numpy.typing import NDArray

EXAMPLES = 5
# Blue, green and red, as OpenCV orders them.
UNPAID, PAID = np.array([0xF2, 0xF2, 0xF2]), np.array([0x6D, 0x43, 0x12])
CELL_PIXELS = 8

PAGE = """<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Heatmaps to label</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; color: #3d3d3d; margin: 2em }}
p {{ max-width: 50em }}
table {{ border-collapse: collapse; width: 100%; table-layout: fixed }}
thead {{ position: sticky; top: 0; background: white }}
th, td {{ padding: 8px 6px; text-align: left; border-bottom: 1px solid #ddd }}
small {{ display: block; font-weight: normal }}
img {{ width: 100% }}
</style>
<h1>Heatmaps to label</h1>
<p>Each picture is one category of one client's spending: Monday to Sunday down, 40 weeks across, and dark on a
day with a payment. Tetris means that the payments form solid, regular shapes. It does not mean harm.</p>
<p>The labels here are rule-made. Where you disagree, change the cluster's <b>label</b> in the label file to Tetris
or Non-Tetris, or leave it blank to keep the cluster out of training.</p>
<table>
<thead><tr><th>Cluster<th>Mean<th colspan="{examples}">Examples, from the sparsest to the fullest</thead>
{rows}
</table>
</html>
"""


def contact_sheet(images: NDArray[np.float32], cluster: NDArray[np.intp], summary: pd.DataFrame) -> str:
    """HTML. `summary` has a row a cluster: its number, its size and its rule-made label."""
    rows = []
    for number, size, label in summary.itertuples(index=False):
        paid = images[cluster == number, ..., 0]
        spaced = np.linspace(0, size - 1, min(EXAMPLES, size)).round().astype(int)
        examples = paid[paid.sum(axis=(1, 2)).argsort(kind="stable")[spaced]]
        pictures = _cell(paid.mean(axis=0), "Mean") + "".join(_cell(one, "Example") for one in examples)
        rows.append(f"<tr><th>{number}: {label}<small>{size:,} heatmap{'s' * (size != 1)}</small>{pictures}")
    return PAGE.format(examples=EXAMPLES, rows="\n".join(rows))


def _cell(shares: NDArray[np.float32], name: str) -> str:
    colours = (UNPAID + shares[..., None] * (PAID - UNPAID)).astype(np.uint8)
    pixels = colours.repeat(CELL_PIXELS, axis=0).repeat(CELL_PIXELS, axis=1)
    pixels[::CELL_PIXELS] = pixels[:, ::CELL_PIXELS] = 255
    png = base64.b64encode(
        cv2.imencode(".png", pixels, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tobytes()
    ).decode()
    return f'<td><img alt="{name}" src="data:image/png;base64,{png}">'
