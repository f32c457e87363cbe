"""Find and measure the connected shapes of many heatmaps at once."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV slows down sharply on one very tall image, and a call for each heatmap is slower still.
HEATMAPS_PER_CALL = 256
cv2.setNumThreads(1)  # On images this small, its threads double the work.


@dataclass(frozen=True)
class Regions:
    """Connected regions, numbered from 0, and the cells that make them up."""

    # One entry a cell.
    cell: tuple[NDArray[np.intp], ...]  # Heatmap, weekday and week.
    region: NDArray[np.intp]
    # One entry a region.
    heatmap: NDArray[np.intp]
    weekdays: NDArray[np.int32]
    weeks: NDArray[np.int32]
    cells: NDArray[np.int32]


@dataclass(frozen=True)
class Contours:
    """The paper's statistics for each contour, sorted by heatmap and then first day."""

    heatmap: NDArray[np.intp]
    first_day: NDArray[np.intp]  # Names the contour within its heatmap.
    a: NDArray[np.int32]  # Extent in weekdays.
    b: NDArray[np.int32]  # Extent in weeks.
    c: NDArray[np.int32]  # Cells.
    d: NDArray[np.float64]  # Median G.
    f: NDArray[np.float64]  # Median B.


def find_regions(paid: NDArray[np.bool_], connectivity: int = 8) -> Regions:
    """Label the regions of (heatmaps, 7, weeks) masks, stacked with a blank row between neighbours."""
    count, rows, weeks = paid.shape
    stacked = np.zeros((count, rows + 1, weeks), np.uint8)
    stacked[:, :rows] = paid
    regions, boxes, found = [np.empty(0, np.intp)], [np.empty((0, 5), np.int32)], 0
    for start in range(0, count, HEATMAPS_PER_CALL):
        image = stacked[start : start + HEATMAPS_PER_CALL].reshape(-1, weeks)
        _, labels, stats, _ = cv2.connectedComponentsWithStatsWithAlgorithm(
            image, connectivity, cv2.CV_32S, cv2.CCL_GRANA
        )
        regions.append(np.asarray(labels[image > 0], np.intp) + found - 1)
        stats[:, cv2.CC_STAT_TOP] += start * (rows + 1)
        boxes.append(np.asarray(stats[1:], np.int32))  # Label 0 is the background.
        found += len(stats) - 1
    box = np.concatenate(boxes)
    return Regions(
        cell=np.nonzero(paid),
        region=np.concatenate(regions),
        heatmap=box[:, cv2.CC_STAT_TOP].astype(np.intp) // (rows + 1),
        weekdays=box[:, cv2.CC_STAT_HEIGHT],
        weeks=box[:, cv2.CC_STAT_WIDTH],
        cells=box[:, cv2.CC_STAT_AREA],
    )


def first_days(regions: Regions) -> NDArray[np.intp]:
    _, weekday, week = regions.cell
    first = np.full(len(regions.cells), np.iinfo(np.intp).max)
    np.minimum.at(first, regions.region, week * 7 + weekday)
    return first


def find_contours(images: NDArray[np.float32]) -> Contours:
    """One contour for each 8-connected region of R, islands inside holes included."""
    regions = find_regions(images[..., 0] > 0)
    first_day, pixels = first_days(regions), images[regions.cell]
    order = np.argsort(regions.heatmap * 7 * images.shape[2] + first_day)
    return Contours(
        heatmap=regions.heatmap[order],
        first_day=first_day[order],
        a=regions.weekdays[order],
        b=regions.weeks[order],
        c=regions.cells[order],
        d=_medians(regions, pixels[:, 1])[order],
        f=_medians(regions, pixels[:, 2])[order],
    )


def _medians(regions: Regions, values: NDArray[np.float32]) -> NDArray[np.float64]:
    # Floats of one sign sort as their bits do, so one integer sort orders by region and then by value.
    keys = np.sort(regions.region.astype(np.int64) << 32 | values.view(np.uint32))
    ordered = keys.astype(np.uint32).view(np.float32).astype(np.float64)
    start = np.cumsum(regions.cells) - regions.cells
    return (ordered[start + (regions.cells - 1) // 2] + ordered[start + regions.cells // 2]) / 2
