import os

import numpy as np
from PIL import Image, ImageDraw


def sketch(strokes, pen=14, size=(280, 280), scale=280, corner=(0, 0), ink=0, paper=255, mode="L"):
    picture = Image.new(mode, size, paper)
    for stroke in strokes:
        points = [tuple(point) for point in np.array(stroke) * scale + corner]
        ImageDraw.Draw(picture).line(points, ink, pen, joint="curve")
    return picture


def photograph(strokes):
    """Pencil on noisy grey paper, lit from one side, with a shadow over one edge."""
    ink = np.asarray(sketch(strokes, 7, (900, 1200), 500, (200, 300))) / 255
    light = np.linspace(120, 190, 900) * np.where(np.arange(1200) > 1000, 0.6, 1)[:, None]
    noise = np.random.default_rng(0).normal(0, 8, ink.shape)
    return Image.fromarray((light * (0.45 + 0.55 * ink) + noise).clip(0, 255).astype(np.uint8))


def picture_folder(folder):
    random = np.random.default_rng(list(os.fsencode(folder.name)))
    for name, colour in (("grass", (40, 160, 40)), ("sky", (90, 140, 230))):
        (folder / name).mkdir(parents=True)
        for number in range(6):
            pixels = random.normal(colour, 20, (120, 160, 3)).clip(0, 255).astype(np.uint8)
            Image.fromarray(pixels).save(folder / name / f"{number}.png")
    return folder
