"""How much edge an image has in each of 8 directions, on a 7 × 7 grid."""

from functools import cache

import numpy as np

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
