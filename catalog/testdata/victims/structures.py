"""Victims of the scenarios for range queries, recursion, binary search and two pointers."""

import functools

from . import victim

VALUES = (250, 1, 10**9)


@victim(100, 1, 300)
def range_scan(ranges):
    for left, right in ranges:
        sum(i for i in range(left, right + 1))


@victim(*VALUES)
def unbalanced_bst(a):
    children = {}
    for key in a[1:]:
        node = a[0]
        while node != key:
            node = children.setdefault((node, key < node), key)


@victim(*VALUES)
def sorted_list(a):
    kept = []
    for key in a:
        i = len(kept)
        kept.append(key)
        while i and kept[i - 1] > key:
            kept[i], i = kept[i - 1], i - 1
        kept[i] = key


@victim(100, 1, 300)
def moving_window(ranges):
    left = right = 1
    for new_left, new_right in ranges:
        while left != new_left:
            left += 1 if left < new_left else -1
        while right != new_right:
            right += 1 if right < new_right else -1


@victim(200, 1, 10**9)
def interval_list(ranges):
    kept = []
    for left, right in ranges:
        apart = []
        for start, end in kept:
            if end < left or right < start:
                apart.append((start, end))
            else:
                left, right = min(left, start), max(right, end)
        kept = [*apart, (left, right)]


@victim(200, 1, 10**9)
def containment_pairs(ranges):
    ranges, pairs = sorted(ranges), 0
    for i, (_, right) in enumerate(ranges):
        for _ in filter(right.__ge__, [*map(max, ranges[i + 1 :])]):
            pairs += 1


@victim(250, 0, 10**9)
def mex_scan(a):
    seen = set()
    for value in a:
        seen.add(value)
        missing = 0
        while missing in seen:
            missing += 1


@victim(*VALUES)
def split_at_minimum(a):
    if a:
        _, i = min((value, i) for i, value in enumerate(a))
        split_at_minimum(a[:i])
        split_at_minimum(a[i + 1 :])


@victim(12, 1, 2048)
def memoised_recursion(a):
    """Counts the subsets that weigh at most the largest value allowed."""

    @functools.cache
    def count(i, room):
        if i == len(a):
            return 1
        return count(i + 1, room) + (count(i + 1, room - a[i]) if a[i] <= room else 0)

    count(0, 2048)


@victim(12, 1, 100)
def plain_recursion(a, room=100):
    return 1 + sum(plain_recursion(a[i + 1 :], room - x) for i, x in enumerate(a) if x <= room)


@victim(30, 1, 60)
def value_indexed_table(a):
    ways = [1] + [0] * sum(a)
    for value in a:
        for total in range(len(ways) - 1, value - 1, -1):
            ways[total] += ways[total - value]


@victim(*VALUES)
def increasing_subsequence(a):
    tails = []
    for value in a:
        i = 0
        while i < len(tails) and tails[i] < value:
            i += 1
        tails[i : i + 1] = [value]


@victim(*VALUES)
def lower_bound_duplicates(a):
    a = sorted(a)
    for key in a:
        low, high, i = 0, len(a), len(a) // 2
        while a[i] != key:
            low, high = (i + 1, high) if a[i] < key else (low, i)
            i = (low + high) // 2
        while i and a[i - 1] == key:
            i -= 1


@victim(*VALUES)
def rescanning_window(a):
    for start, first in enumerate(a):
        end = start
        while end < len(a) and abs(a[end] - first) <= 1000:
            end += 1


@victim(*VALUES)
def next_greater_scan(a):
    for i, value in enumerate(a):
        while i < len(a) and a[i] <= value:
            i += 1


@victim(100, 1, 300)
def pointer_walk(a):
    position = a[0]
    for target in a:
        while position != target:
            position += 1 if position < target else -1


@victim(100, 1, 300)
def gap_scan(a):
    marked = set(a)
    for position in range(1, 301):
        while position <= 300 and position not in marked:
            position += 1


@victim(*VALUES)
def simulated_rounds(a):
    """Each round removes the values that have a greater neighbour."""
    while True:
        kept = [value for i, value in enumerate(a) if value == max(a[max(0, i - 1) : i + 2])]
        if kept == a:
            return
        a = kept
