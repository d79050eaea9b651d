"""Grids of open cells (0) and walls (1)."""

import random


def open_grid(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    return [[0] * columns for _ in range(rows)]


def walled_grid(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    return [[1] * columns for _ in range(rows)]


def snake_grid(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    doors = {1: columns - 1, 3: 0}
    return [[int(c != doors.get(r % 4, c)) for c in range(columns)] for r in range(rows)]


def checkerboard_grid(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    return [[(r + c) % 2 for c in range(columns)] for r in range(rows)]
