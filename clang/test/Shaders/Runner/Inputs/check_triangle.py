"""Works out examples/triangle.hlsl for each pixel, and compares pictures with that.

Usage: check_triangle.py texture.png picture.png...
"""

import math
import sys

from pictures import Pixel, read


def sample(texture: list[list[Pixel]], u: float, v: float, channel: int) -> float:
    """Filter linearly. The triangle keeps away from the texture's edges."""
    x, across = divmod(u * len(texture[0]) - 0.5, 1)
    y, down = divmod(v * len(texture) - 0.5, 1)
    return sum(
        texture[int(y) + j][int(x) + i][channel] / 255 * a * b
        for i, a in enumerate([1 - across, across])
        for j, b in enumerate([1 - down, down])
    )


def shade(texture: list[list[Pixel]], x: float, y: float) -> list[float]:
    """Each varying is linear in the position, so nothing needs interpolating."""
    light = max(0, (y - x + 4 * 0.7) / math.hypot(x, y, 0.7) / math.sqrt(18))
    albedo = [sample(texture, x / 2 + 0.5, y / 2 + 0.5, c) for c in range(3)]
    return [min(1, a * (0.2 + 0.8 * light) + 0.3 * light**40) for a in albedo] + [1]


def check(texture: list[list[Pixel]], path: str) -> None:
    rows = read(path)
    for j, row in enumerate(rows):
        for i, pixel in enumerate(row):
            x, y = (2 * i + 1) / len(row) - 1, (2 * j + 1) / len(rows) - 1
            margin = min(0.9 - y, y + 0.9 - 2 * abs(x))
            # A device rounds the corners to a fraction of a pixel.
            if abs(margin) < 1e-3:
                continue
            colour = shade(texture, x, y) if margin > 0 else [0] * 4
            expected = [round(255 * channel) for channel in colour]
            if any(abs(a - b) > 2 for a, b in zip(pixel, expected, strict=True)):
                sys.exit(f"{path}: pixel {i},{j} is {pixel}, not {expected}")
    print(f"{len(rows[0])} by {len(rows)} pixels are right")


for picture in sys.argv[2:]:
    check(read(sys.argv[1]), picture)
