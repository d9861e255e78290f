"""Takes the rules of lined and squared paper out of a picture's ink."""

import numpy as np
from scipy import ndimage

BLOCKS = 48  # along a rule
STRAIGHT = 11  # blocks over which a rule is straight; beyond that it may bend
SLOPES = np.linspace(-0.2, 0.2, 27)
THICKEST = 0.008  # of a rule's length
FAINTEST = 5  # grey levels above the paper's grain


def without_rules(ink: np.ndarray, sheet: np.ndarray) -> np.ndarray | None:
    """None if the paper is plain."""
    if min(ink.shape) < 2 * BLOCKS or not sheet.any():
        return None
    grain = float(np.median(ink[::4, ::4][sheet[::4, ::4]] if sheet[::4, ::4].any() else 0))
    above = ink - grain
    across, across_lengths = _rules(above, sheet)
    down, down_lengths = _rules(above.T, sheet.T)
    # A digit's lines can be long and straight too, but they are few. Upright ones may be 111.
    is_lined = (across_lengths > 0.95).sum() >= 2 or (across_lengths > 0.5).sum() >= 4
    if not is_lined and (down_lengths > 0.5).sum() < 6:
        return None
    rules = np.maximum(across, down.T) + 0.6 * np.minimum(across, down.T)  # darker where they meet
    is_ruled = rules > 0
    rest = np.where(is_ruled, (above - 1.4 * rules - 0.5 * grain).clip(0), above)
    # A stroke that crosses a rule goes on at both sides of it.
    bridge = max(ink.shape) // 140 * 2 + 5
    mended = np.maximum(
        ndimage.grey_closing(rest, (bridge, 1)), ndimage.grey_closing(rest, (1, bridge))
    )
    # Too little shows of a rule that only grazes the frame for it to be found.
    inside = ndimage.minimum_filter(sheet, bridge, mode="constant")
    return np.where(is_ruled, np.minimum(mended, above), above) * inside + grain


def _rules(ink: np.ndarray, sheet: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The darkness of the rules that run across, and their lengths as shares of the sheet."""
    height, width = ink.shape
    # Half the rows will do. Widened, a tilted line stays in one row for a whole block.
    halved = np.maximum(ink[:-1:2], ink[1::2])
    starts = np.arange(BLOCKS) * width // BLOCKS
    blocks = np.minimum.reduceat(ndimage.maximum_filter1d(halved, 3, axis=0), starts, axis=1)
    lines = _straight_runs(blocks.clip(0), width / BLOCKS / 2)
    labels, count = ndimage.label(lines > FAINTEST, np.ones((3, 3)))
    if not count:
        return np.zeros_like(ink), np.zeros(0)
    boxes = ndimage.find_objects(labels)
    spans = [columns.stop - columns.start for _, columns in boxes]
    lengths = np.array(spans) / (BLOCKS * sheet.any(axis=0).mean())
    is_thin = np.bincount(labels.ravel())[1:] / spans < 4 + THICKEST * width / 2
    lengths *= is_thin
    is_rule = np.append(False, lengths > max(0.5, 0.8 * lengths.max()))
    inside = ndimage.minimum_filter(sheet[:-1:2, starts], (9, 3), mode="constant")
    at_edge = np.isin(np.arange(count + 1), labels[~inside & (labels > 0)])
    lines *= (is_rule | at_edge)[labels]  # a tilted rule may leave by the side
    # A stroke along a rule is darker than the rest of it, and a tall 1 is darker than any rule.
    usual = np.array(
        [
            np.percentile((lines[box] * (labels[box] == label)).max(axis=0), 10)
            for label, box in enumerate(boxes, 1)
        ]
    )
    if usual.any():
        usual = np.minimum(usual, np.median(usual[usual > 0]) * np.where(at_edge[1:], 4, 1))
    lines = np.minimum(lines, 1.5 * np.insert(usual, 0, 0).astype(np.float32)[labels])
    lines = ndimage.maximum_filter(lines, 3)
    rows = np.minimum(np.arange(height) // 2, len(lines) - 1)
    return lines[rows].repeat(np.diff(starts, append=width), axis=1), lengths


def _straight_runs(blocks: np.ndarray, block_width: float) -> np.ndarray:
    """What is left of each block if only lines `STRAIGHT` blocks long are kept."""
    margin = int(SLOPES.max() * block_width * STRAIGHT) + 1
    height, count = len(blocks), BLOCKS - STRAIGHT + 1
    padded = np.pad(blocks.T, ((0, 0), (margin, margin)))
    found = np.zeros_like(padded)
    for slope in SLOPES:
        tops = margin + np.rint(slope * block_width * np.arange(STRAIGHT)).astype(int)
        places = [np.s_[step : step + count, top : top + height] for step, top in enumerate(tops)]
        faintest = np.min([padded[place] for place in places], axis=0)
        for place in places:
            np.maximum(found[place], faintest, out=found[place])
    return found[:, margin:-margin].T
