"""The parts of an exported input validator. Each is copied only into the validators that use it."""

from __future__ import annotations

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, Callable


class InvalidError(Exception):
    """The input breaks the format or a rule."""


def require(holds: bool, rule: str) -> None:
    if not holds:
        raise InvalidError(rule)


class Reader:
    """Values are separated by single spaces. Blanks at the end of a line or of the input are allowed."""

    TOKEN = re.compile(r"[^ \t\r]*")
    INTEGER = re.compile(r"0|-?[1-9][0-9]*")
    REAL = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)")

    def __init__(self, text: str) -> None:
        require("\0" not in text and not text.startswith("\ufeff"), "it is not plain UTF-8 text")
        text = text.rstrip(" \t\r\n")
        self.lines = text.split("\n") if text else []
        self.number, self.text, self.at = 0, "", 0
        # Without a budget, a huge count over nothing would never end.
        self.passes_left = 8 * len(text) + 2**20

    def fail(self, expected: str) -> InvalidError:
        return InvalidError(f"line {self.number}: expected {expected}")

    def open_line(self) -> None:
        self.text = self.lines[self.number].rstrip(" \t\r") if self.number < len(self.lines) else ""
        self.number, self.at = self.number + 1, 0

    def line(self) -> Reader:
        self.open_line()
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, fault: object, *_: object) -> None:
        if fault is None and self.at < len(self.text):
            if self.at > 0:
                raise self.fail("the end of the line")
            self.number -= 1  # The line of an empty array may be left out.

    def blank_line(self) -> None:
        self.open_line()
        if self.text:
            raise self.fail("a blank line")

    def word(self, may_be_empty: bool = False, to_the_end: bool = False) -> str:
        text, at = self.text, self.at
        if at and text.startswith(" ", at):
            at += 1
        found = self.TOKEN.match(text, at)
        end = found.end() if found else at
        if end == at and (at < len(text) or not may_be_empty):
            raise self.fail("a value, after a single space" if at else "a value")
        self.at = len(text) if to_the_end else end
        return text[at : self.at]

    def integer(self) -> int:
        token = self.word()
        if not self.INTEGER.fullmatch(token):
            raise self.fail("an integer")
        return int(token)

    def real(self) -> str:
        token = self.word()
        if not self.REAL.fullmatch(token):
            raise self.fail("a decimal number")
        return token

    def one_of(self, *tokens: str) -> str:
        token = self.word()
        if token not in tokens:
            raise self.fail(" or ".join(tokens))
        return token

    def times(self, count: Any) -> range:
        self.passes_left -= count
        if count < 0 or count != int(count) or self.passes_left < 0:
            raise self.fail("a count that the input can hold")
        return range(int(count))

    def until(self, *closing: str, in_line: bool = False) -> Iterator[int]:
        """Count up to the closing tokens or, without any, to the end."""
        passes = 0
        while self.at < len(self.text) if in_line else self.number < len(self.lines):
            if closing and self.closes(closing, in_line):
                return
            self.times(1)
            yield passes
            passes += 1
        if closing:
            raise self.fail(" ".join(closing))

    def closes(self, closing: tuple[str, ...], in_line: bool) -> bool:
        pattern = re.compile(r"[ \t]*" + r"[ \t]+".join(map(re.escape, closing)) + r"(?![^ \t\r])")
        if not in_line:
            closed = bool(pattern.fullmatch(self.lines[self.number].rstrip(" \t\r")))
            self.number += closed
            return closed
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return bool(found)

    def end(self) -> None:
        if self.number < len(self.lines):
            self.number += 1
            raise self.fail("the end of the input")


def undecided_passes() -> suppress:
    """A rule that has no value, as after a division by zero, is not broken."""
    return suppress(ArithmeticError, LookupError, TypeError, ValueError)


def power(base: Any, exponent: Any) -> Fraction:
    base = Fraction(base)
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent != int(exponent) or (bits > 1 and abs(exponent) * bits > 2**22):
        raise ArithmeticError
    return Fraction(base ** int(exponent))


def gcd(*numbers: Any) -> int:
    divisor = 0
    for number in numbers:
        if number != int(number):
            raise ArithmeticError
        divisor = math.gcd(divisor, int(number))
    return divisor


def elements(array: dict[Any, Any], *place: int) -> list[Any]:
    found: list[Any] = []
    while (key := (*place, len(found)) if place else len(found)) in array:
        found.append(array[key])
    return found


def has_cell(row: str, column: Any, allowed: str) -> bool:
    return bool(1 <= column <= len(row) and row[int(column) - 1] in allowed)


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, which these bases make exact below 3 * 10^24."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
    if n < 2 or any(n % base == 0 for base in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in bases:
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 2**i, n) != n - 1 for i in range(twos)):
            return False
    return True


def is_balanced(text: str) -> bool:
    closers: list[str] = []
    for c in text:
        if c in "([{<":
            closers.append(")]}>"["([{<".index(c)])
        elif c in ")]}>" and (not closers or closers.pop() != c):
            return False
    return not closers


def square(cells: list[tuple[int, Any]]) -> list[list[str]]:
    by_row: dict[int, list[str]] = {}
    for row, some in cells:
        by_row.setdefault(row, []).extend(some)
    require(all(len(row) == len(by_row) for row in by_row.values()), "a matrix is not square")
    return list(by_row.values())


def is_symmetric(cells: list[tuple[int, Any]]) -> bool:
    rows = square(cells)
    return rows == [list(column) for column in zip(*rows)]


def has_zero_diagonal(cells: list[tuple[int, Any]]) -> bool:
    return not any(row[i].strip("0.") for i, row in enumerate(square(cells)))


def occurs(tokens: list[str], least: Any = 0, most: Any = math.inf, span: tuple[Any, Any] | None = None) -> bool:
    counts = Counter(tokens)
    needed = counts if span is None else map(str, range(int(span[0]), int(span[1]) + 1))
    return all(n <= most for n in counts.values()) and (least <= 0 or all(counts[token] >= least for token in needed))


class Forest:
    """Disjoint sets of vertices."""

    def __init__(self) -> None:
        self.link: dict[int, int] = {}

    def root(self, v: int) -> int:
        while v in self.link:
            self.link[v] = self.link.get(self.link[v], self.link[v])
            v = self.link[v]
        return v

    def join(self, u: int, v: int) -> bool:
        u, v = self.root(u), self.root(v)
        if u != v:
            self.link[u] = v
        return u != v


def neighbours(edges: list[tuple[int, int]], directed: bool) -> dict[int, list[int]]:
    after: dict[int, list[int]] = {}
    for u, v in edges:
        after.setdefault(u, []).append(v)
        if not directed:
            after.setdefault(v, []).append(u)
    return after


def has_directed_cycle(edges: list[tuple[int, int]]) -> bool:
    after, incoming = neighbours(edges, True), Counter(v for _, v in edges)
    removed = [u for u in after if not incoming[u]]
    for u in removed:
        for v in after.get(u, []):
            incoming[v] -= 1
            if not incoming[v]:
                removed.append(v)
    return any(incoming.values())


def is_graph(edges: list[tuple[int, int]], vertices: Any, first: int, *flags: str) -> bool:
    forest, sides, directed = Forest(), Forest(), "directed" in flags
    for u, v in edges:
        if not (first <= u < first + vertices and first <= v < first + vertices) or (u == v and "no_loops" in flags):
            return False
        if not forest.join(u, v) and "acyclic" in flags and not directed:
            return False
        if "bipartite" in flags:
            sides.join(2 * u, 2 * v + 1)
            sides.join(2 * u + 1, 2 * v)
            if sides.root(2 * u) == sides.root(2 * u + 1):
                return False
    if "no_multi_edges" in flags and len({e if directed else (min(e), max(e)) for e in edges}) < len(edges):
        return False
    if directed and "acyclic" in flags and has_directed_cycle(edges):
        return False
    return "connected" not in flags or bool(vertices - len(forest.link) <= 1)


def reaches(edges: list[tuple[int, int]], directed: bool, source: Any, targets: Any) -> bool:
    after, queue, reached = neighbours(edges, directed), [source], {source}
    for u in queue:
        for v in after.get(u, []):
            if v not in reached:
                reached.add(v)
                queue.append(v)
    return all(target in reached for target in targets)


def are_parents(parents: list[int], vertices: Any, first: int, root_mark: int | None) -> bool:
    omitted = vertices - len(parents)
    pairs = enumerate(parents, int(first + omitted))
    edges = [(child, parent) for child, parent in pairs if parent != (child if root_mark is None else root_mark)]
    return omitted in (0, 1) and is_graph(edges, vertices, first, "connected", "acyclic")


def are_children(pairs: list[tuple[int, int]], vertices: Any, none: int) -> bool:
    edges = [(parent, child) for parent, pair in enumerate(pairs, 1) for child in pair if child != none]
    adopted_once = len({child for _, child in edges} - {1}) == len(edges)
    return len(pairs) == vertices and adopted_once and is_graph(edges, vertices, 1, "connected", "acyclic")


def is_legal(records: list[tuple[str, Any]], start: Any, actions: dict[str, str], *flags: str) -> bool:
    """Each record adds a key to a set, removes it or asks for it."""

    def key_of(values: Any) -> tuple[str, ...]:
        return tuple(sorted(map(str, values)) if "unordered" in flags else map(str, values))

    keys = [key_of(values) for values in start]
    copies = Counter(keys if "multiset" in flags else set(keys))
    for tag, values in records:
        action, key = actions.get(tag), key_of(values)
        if (copies[key] and "multiset" not in flags) if action == "add" else (action and not copies[key]):
            return False
        copies[key] += (action == "add") - (action == "remove")
    return True


def turn(a: Any, b: Any, c: Any) -> int:
    """1 if the way from a over b to c turns left, -1 if right, and 0 on a line."""
    cross = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    return int(cross > 0) - int(cross < 0)


def segments_meet(a: Any, b: Any, c: Any, d: Any) -> bool:
    if any(max(a[i], b[i]) < min(c[i], d[i]) or max(c[i], d[i]) < min(a[i], b[i]) for i in (0, 1)):
        return False
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def is_polygon(points: list[Any], *flags: str) -> bool:
    """The sides of one that is not convex are compared in pairs, and only up to 3,000 vertices."""
    n = len(points)
    corners = [(points[i - 2], points[i - 1], points[i]) for i in range(n)]
    turns = [turn(*corner) for corner in corners]
    for (a, b, c), way in zip(corners, turns):
        if b == c or (way == 0 and ("strict" in flags or (a < b) != (b < c))):
            return False
    area = sum(b[0] * c[1] - b[1] * c[0] for _, b, c in corners)
    if n < 3 or ("clockwise" in flags and area >= 0) or ("counterclockwise" in flags and area <= 0):
        return False
    convex = not {1, -1} <= set(turns) and sum(b < a and b < c for a, b, c in corners) == 1
    if convex or "convex" in flags:
        return convex
    apart = ((i, j) for i in range(n) for j in range(i - 1) if i - j < n - 1)
    return n > 3000 or not any(segments_meet(points[i - 1], points[i], points[j - 1], points[j]) for i, j in apart)


def no_three_collinear(points: list[Any]) -> bool:
    """Checked only up to 3,000 points, as it takes every pair."""
    if len(set(points)) < len(points):
        return False
    for i, (x, y) in enumerate(points if len(points) <= 3000 else []):
        if len({Fraction(b - y, a - x) if a != x else None for a, b in points[:i]}) < i:
            return False
    return True


def run(validate: Callable[[Reader], None]) -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        validate(Reader(sys.stdin.buffer.read().decode("utf-8", "surrogateescape")))
    except InvalidError as fault:
        print("invalid:", ascii(str(fault))[1:-1], file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
