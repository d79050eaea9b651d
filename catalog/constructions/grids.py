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


def scattered_walls(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    """One cell in twelve is a wall, so nearly all the others are connected. Two opposite corners are open."""
    grid = [rng.choices((0, 1), (11, 1), k=columns) for _ in range(rows)]
    if rows and columns:
        grid[0][0] = grid[-1][-1] = 0
    return grid


def sealed_corner(rng: random.Random, rows: int, columns: int) -> list[list[int]]:
    """An open grid whose last cell is walled in."""
    return [[int(max(rows - r, columns - c) == 2) for c in range(columns)] for r in range(rows)]
