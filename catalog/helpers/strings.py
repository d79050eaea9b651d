"""Draws strings and adjusts them. A generator holds only the functions that it calls."""

import collections
import random
import typing


def uniform_string(rng: random.Random, n: int, alphabet: str) -> str:
    return "".join(rng.choices(alphabet, k=n))


def unrepeated_letters(rng: random.Random, n: int, alphabet: str) -> str:
    return "".join(rng.sample(alphabet, n))


def balanced_brackets(rng: random.Random, n: int, pairs: str, deepest: int) -> str:
    """Returns a regular sequence of the brackets in pairs, with the first `deepest` all opening."""
    text: list[str] = []
    closers: list[str] = []
    for left in range(n, 0, -1):
        depth = len(closers)
        # With these odds every regular sequence is equally likely.
        closes = rng.random() * 2 * left * (depth + 1) < depth * (left + depth + 2)
        if depth == left or closes and len(text) >= deepest:
            text.append(closers.pop())
        else:
            kind = 2 * int(rng.random() * (len(pairs) // 2))
            text.append(pairs[kind])
            closers.append(pairs[kind + 1])
    return "".join(text)


def as_palindrome(half: str, n: int) -> str:
    return half + half[: n // 2][::-1]


def without_leading_zero(text: str, digit: str) -> str:
    """Swaps a leading zero with the first other character or, if there is none, replaces it."""
    rest = text.lstrip("0")
    if len(text) < 2 or rest == text:
        return text
    return rest[0] + text[: -len(rest)] + rest[1:] if rest else digit + text[1:]


def with_counts(
    rng: random.Random, items: typing.Sequence[typing.Any], choices: typing.Any, quotas: list[typing.Any]
) -> list[typing.Any]:
    """Changes few items so that, for each (kinds, least, most), that many are among the kinds."""
    items = list(items)
    tally = collections.Counter(items)

    def count(kinds: typing.Any) -> int:
        return sum(tally[kind] for kind in kinds)

    def harm(old: typing.Any, new: typing.Any) -> int:
        """Returns how much further from the quotas one change takes the items."""
        total = 0
        for kinds, least, most in quotas:
            now = count(kinds)
            then = now - (old in kinds) + (new in kinds)
            total += max(least - then, then - most, 0) - max(least - now, now - most, 0)
        return total

    places: dict[typing.Any, list[int]] = {}
    while any(not least <= count(kinds) <= most for kinds, least, most in quotas):
        if not places:
            places = {item: [] for item in [*tally, *choices]}
            for place in rng.sample(range(len(items)), len(items)):
                places[items[place]].append(place)
        old, new = min(((a, b) for a in places if places[a] for b in choices), key=lambda change: harm(*change))
        if harm(old, new) >= 0:
            raise ValueError("the counts cannot all be met")
        gaps = [abs(count(kinds) - end) for kinds, *ends in quotas if (old in kinds) != (new in kinds) for end in ends]
        for _ in range(min(tally[old], *filter(None, gaps))):
            places[new].append(places[old].pop())
            items[places[new][-1]] = new
        tally[old], tally[new] = len(places[old]), len(places[new])
    return items


def rows_with_counts(rng: random.Random, rows: list[str], alphabet: str, quotas: list[typing.Any]) -> list[str]:
    text = "".join(with_counts(rng, "".join(rows), alphabet, quotas))
    start = 0
    return [text[start : (start := start + len(row))] for row in rows]


def unrepeated_strings(rng: random.Random, strings: list[str], alphabet: str, seen: set[str]) -> list[str]:
    """Redraws the end of each string that was seen before, so that shared prefixes stay."""
    tail = 1
    for i, text in enumerate(strings):
        misses = 0
        while text in seen:
            misses += 1
            tail += misses % 4 == 0
            kept = text[:-tail]
            text = kept + uniform_string(rng, len(text) - len(kept), alphabet)
            if misses > 10**6:
                raise ValueError("too few distinct strings")
        seen.add(text)
        strings[i] = text
    return strings


def with_border(rows: list[str], letter: str) -> list[str]:
    inner = [(letter + row[1:-1] + letter)[: len(row)] for row in rows]
    return [letter * len(row) if i in (0, len(rows) - 1) else row for i, row in enumerate(inner)]


def zeroed_diagonal(rows: list[str]) -> list[str]:
    return [row[:i] + "0" + row[i + 1 :] for i, row in enumerate(rows)]


def painted_grid(cells: list[list[int]], paint: str) -> list[str]:
    return ["".join([paint[cell] for cell in row]) for row in cells]


def with_far_marks(rows: list[str], floor: str, marks: list[str]) -> list[str]:
    """Writes the marks over the first and the last open cells in turn."""
    text = "\n".join(rows)
    for i, mark in enumerate(marks):
        text = mark.join(text.rsplit(floor, 1) if i % 2 else text.split(floor, 1))
    return text.split("\n")


def mirrored_rows(rows: list[str]) -> list[str]:
    columns = ["".join(column) for column in zip(*rows)]
    return [columns[i][:i] + row[i:] for i, row in enumerate(rows)]


def spaced(*values: object) -> str:
    return " ".join(map(str, values))


def without_equal_neighbours(rng: random.Random, text: str, alphabet: str) -> str:
    letters = list(text)
    for i in range(1, len(letters)):
        if letters[i] == letters[i - 1]:
            letters[i] = rng.choice(alphabet.replace(letters[i], ""))
    return "".join(letters)


def with_cells(rows: list[str], cells: list[tuple[int, int, str]], counted: str) -> list[str]:
    """Gives each (row, column), from 1, one of its characters: by a swap if that would change a count."""
    grid = [list(row) for row in rows]
    given = {(i - 1, j - 1): allowed for i, j, allowed in cells}
    for (i, j), allowed in given.items():
        old = grid[i][j]
        if old in allowed:
            continue
        grid[i][j] = allowed[0]
        if old in counted or allowed[0] in counted:
            places = ((r, c) for r, row in enumerate(grid) for c, new in enumerate(row) if new == allowed[0])
            r, c = next((place for place in places if place not in given), (-1, -1))
            if r >= 0:
                grid[r][c] = old
    return ["".join(row) for row in grid]
