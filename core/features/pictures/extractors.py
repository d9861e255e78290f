"""The ways to extract features from pictures. Features are kept as bytes, one row a picture."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ...support.translation import tr_later

SPREAD = 0.21  # the ink's standard deviation afterwards, as a share of the image's side
WIDENING = 0.8  # 1 would make every shape as wide as it is tall, and turn a 1 into a blob
MOST_SLANT = 1.0
GRID = 7
# In the order of the features: the side of the ink that the edge is on.
DIRECTIONS = (
    "left",
    "top",
    "top left",
    "top right",
    "right",
    "bottom",
    "bottom right",
    "bottom left",
)
BLUR = 0.45  # of the pooling, in cells
STRENGTH = 70.0  # the root mean square of an image's features, which suits the range of a byte


def directions(images: np.ndarray) -> np.ndarray:
    """Float32 images (n × height × width) to n × 8 × 7 × 7, from 0 to about 255."""
    count, height, width = images.shape
    (slope_y, smooth_y, pool_y), (slope_x, smooth_x, pool_x) = _filters(height), _filters(width)
    gx, gy = smooth_y @ images @ slope_x.T, slope_y @ images @ smooth_x.T  # Sobel
    # Each gradient is split between the axis and the diagonal that lie on either side of it.
    size_x, size_y = np.abs(gx), np.abs(gy)
    planes = np.empty((8, count, height, width), np.float32)
    for half, (x, y) in ((planes[:4], (gx, gy)), (planes[4:], (-gx, -gy))):
        np.subtract(x, size_y, out=half[0])
        np.subtract(y, size_x, out=half[1])
        np.minimum(x, y, out=half[2])
        np.minimum(-x, y, out=half[3])
    pooled = pool_y @ np.maximum(planes, 0, out=planes) @ pool_x.T
    pooled[[2, 3, 6, 7]] *= np.sqrt(np.float32(2))
    # The mean takes out the ink's darkness, and the root evens out faint and strong edges.
    pooled /= pooled.mean(axis=(0, 2, 3), keepdims=True) + 1e-3
    return STRENGTH * np.sqrt(pooled.swapaxes(0, 1))


@cache
def _filters(size: int) -> tuple[np.ndarray, ...]:
    """Matrices that differentiate, smooth and pool along one axis."""
    after, before = np.eye(size, k=1), np.eye(size, k=-1)
    distance = (np.arange(size) + 0.5) * GRID / size - (np.arange(GRID)[:, None] + 0.5)
    pool = np.exp(-0.5 * (distance / BLUR) ** 2)
    pool /= pool.sum(axis=1).max()
    matrices = after - before, (after + before + 2 * np.eye(size)) / 4, pool
    return tuple(matrix.astype(np.float32) for matrix in matrices)


def align(images: np.ndarray) -> np.ndarray:
    """Float32 images (n × height × width, or with a last axis of colours), bright on black."""
    if images.ndim == 3:
        return resample(images, *source_positions(images))
    positions = source_positions(images.mean(axis=3))
    return np.stack([resample(images[..., colour], *positions) for colour in range(3)], axis=3)


def source_positions(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each aligned pixel, the row (n × height) and column (n × height × width) to read."""
    _, height, width = ink.shape
    y = np.arange(height, dtype=np.float32) - (height - 1) / 2
    x = np.arange(width, dtype=np.float32) - (width - 1) / 2
    # moments[n, i, j] is the sum of ink · yⁱ · xʲ
    moments = np.stack([y**0, y, y**2]) @ ink @ np.stack([x**0, x, x**2], axis=1)
    moments /= np.maximum(moments[:, :1, :1], 1)
    mean_y, mean_x = moments[:, 1, 0], moments[:, 0, 1]
    variance_y = np.maximum(moments[:, 2, 0] - mean_y**2, 0.25)
    variance_x = moments[:, 0, 2] - mean_x**2
    covariance = moments[:, 1, 1] - mean_y * mean_x
    slant = np.clip(covariance / variance_y, -MOST_SLANT, MOST_SLANT)
    upright_variance_x = variance_x - 2 * slant * covariance + slant**2 * variance_y

    step_y = np.sqrt(variance_y) / (SPREAD * height)
    step_x = np.sqrt(np.maximum(upright_variance_x, 0.25)) / (SPREAD * width)
    longer = np.maximum(step_x, step_y)
    step_y, step_x = (longer * (step / longer) ** WIDENING for step in (step_y, step_x))

    down = step_y[:, None] * y
    across = step_x[:, None] * x + (mean_x + (width - 1) / 2)[:, None]
    rows = down + (mean_y + (height - 1) / 2)[:, None]
    return rows, across[:, None, :] + (slant[:, None] * down)[:, :, None]


def resample(images: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Bilinear, and black outside. Whole rows are mixed first, which one matrix product can do."""
    count, height, width = images.shape
    nearness = 1 - np.abs(rows[..., None] - np.arange(height, dtype=np.float32))
    padded = np.zeros((count, height, width + 3), np.float32)
    np.matmul(np.maximum(nearness, 0, out=nearness), images, out=padded[..., 1:-2])
    columns = np.clip(columns + 1, 0, width + 1)
    whole = np.floor(columns)
    places = whole.astype(np.intp)
    places += (np.arange(count * height) * (width + 3)).reshape(count, height, 1)
    flat = padded.ravel()
    left, right = flat.take(places), flat[1:].take(places)
    return left + (right - left) * (columns - whole)


class Extractor(NamedTuple):
    label: str
    prefix: str  # of its features' names, if they are pixels
    is_aligned: bool = True
    least_l2: float = 1e-4  # pixels are many and alike, and need a little more than other features
    # From grey pictures to n × directions × rows × columns. None keeps the pixels.
    edges: Callable[[np.ndarray], np.ndarray] | None = None

    def place(self, pictures: np.ndarray, dark_ink: bool) -> np.ndarray:
        """With each pixel where the weights for its place lie."""
        if not self.is_aligned:
            return pictures
        pixels = (255 - pictures if dark_ink else pictures).astype(np.float32)
        return align(pixels.mean(axis=3) if self.edges and pixels.ndim == 4 else pixels)

    def describe(self, placed: np.ndarray) -> np.ndarray:
        features = self.edges(placed) if self.edges else placed
        if features.dtype != np.uint8:
            features = np.minimum(features + 0.5, 255).astype(np.uint8)
        return features.reshape(len(placed), -1)


EXTRACTORS = {
    "pixels": Extractor(tr_later("Pixels"), "pixel", is_aligned=False),
    "aligned": Extractor(tr_later("Aligned"), "aligned pixel"),
    "directions": Extractor(tr_later("Directions"), "", least_l2=0, edges=directions),
}


def extract(pictures: np.ndarray, method: str, dark_ink: bool) -> np.ndarray:
    extractor = EXTRACTORS[method]
    return extractor.describe(extractor.place(pictures, dark_ink))
