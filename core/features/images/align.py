"""Takes slant, position and size out of an image, using only its moments."""

import numpy as np

SPREAD = 0.21  # the ink's standard deviation afterwards, as a share of the image's side
WIDENING = 0.8  # 1 would make every shape as wide as it is tall, and turn a 1 into a blob
MOST_SLANT = 1.0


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
