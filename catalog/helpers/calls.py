"""Writes the arguments of a function. A generator holds only the functions that it calls."""

import json
import random
import typing


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def level_order(values: list[int], children: list[list[int]]) -> list[typing.Optional[int]]:
    """Gives the values, from left to right, to the tree whose vertex i has the children in row i, from 1."""
    value_of: dict[int, int] = {}
    above: list[int] = []
    vertex = root = min(1, len(values))
    while vertex or above:
        while vertex:
            above.append(vertex)
            vertex = children[vertex - 1][0]
        vertex = above.pop()
        value_of[vertex] = values[len(value_of)]
        vertex = children[vertex - 1][1]
    order = [root]
    for vertex in order:
        order += children[vertex - 1] if vertex else []
    while order and not order[-1]:
        order.pop()
    return [value_of.get(vertex) for vertex in order]


def counting_down(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Consecutive values that reach the least, or 0 if that is allowed, one place before the end."""
    least = max(low, min(high, 0))
    return [min(high, least + max(0, n - 2 - i)) for i in range(n)]
