"""Reads PNG files without libpng, and prints them when run as a program."""

import struct
import sys
import zlib
from pathlib import Path

Pixel = list[int]


def predict(kind: int, left: int, up: int, corner: int) -> int:
    paeth = min(left, up, corner, key=lambda byte: abs(left + up - corner - byte))
    return [0, left, up, (left + up) // 2, paeth][kind]


def read(path: str) -> list[list[Pixel]]:
    """Return the rows of an RGB or RGBA picture of 8 bits."""
    data = Path(path).read_bytes()
    width, height, depth, colour = struct.unpack_from(">IIBB", data, 16)
    assert depth == 8
    size = {2: 3, 6: 4}[colour]
    at, packed = 8, b""
    while at < len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        if name == b"IDAT":
            packed += struct.unpack_from(f"{length}s", data, at + 8)[0]
        at += length + 12

    stream = iter(zlib.decompress(packed))
    rows = [[[0] * size] * width]
    for _ in range(height):
        kind, row, above = next(stream), [[0] * size], [[0] * size, *rows[-1]]
        for x in range(width):
            around = zip(row[x], above[x + 1], above[x])
            row.append([(next(stream) + predict(kind, *n)) % 256 for n in around])
        rows.append(row[1:])
    return rows[1:]


if __name__ == "__main__":
    for pixels in read(sys.argv[1]):
        print(*(",".join(map(str, pixel)) for pixel in pixels))
