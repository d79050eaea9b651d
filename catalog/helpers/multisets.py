"""Draws values that must occur a given number of times, copy others, or follow a changing set."""

import collections
import random
import typing

from .integers import unrepeated_values


def shares(rng: random.Random, total: int, floors: list[int], most: int, spread: str) -> list[int]:
    """Raises counts from their floors, to `most` at most, until they add up to the total."""
    counts, left = list(floors), total - sum(floors)
    if left < 0 or total > most * len(floors) or max(floors, default=0) > most:
        raise ValueError(f"{total} cannot be shared among {len(floors)} values")
    room = [i for i, count in enumerate(counts) if count < most]
    while left and spread == "random":
        place = int(rng.random() * len(room))
        counts[room[place]] += 1
        left -= 1
        if counts[room[place]] == most:
            room[place] = room[-1]
            room.pop()
    while left:
        step = most if spread == "heavy" else max(left // len(room), 1)
        for i in room:
            added = min(step, most - counts[i], left)
            counts[i] += added
            left -= added
        room = [i for i in room if counts[i] < most]
    return counts


def repeated_values(
    rng: random.Random, n: int, allowed: range, required: range, least: int, most: int, spread: str
) -> list[int]:
    """Returns n values, equal ones together. `least` holds for the required values or, with none, for all used."""
    others = unrepeated_values(rng, min(n, allowed.stop - allowed.start), allowed.start, allowed.stop - 1)
    if required:
        kinds = list(dict.fromkeys([*(required if least else ()), *others]))
        floors = [least * (value in required) for value in kinds]
    else:
        kinds = others[: n // max(least, 1)]
        if spread != "even" and least:
            fewest = -(-n // max(most, 1))
            del kinds[fewest if spread == "heavy" else rng.randint(min(fewest, len(kinds)), len(kinds)) :]
        floors = [least] * len(kinds)
    return [value for value, count in zip(kinds, shares(rng, n, floors, most, spread)) for _ in range(count)]


def reordered(rng: random.Random, items: typing.Sequence[typing.Any], order: str) -> list[typing.Any]:
    """Returns the items in one of a few orders. "rounds" puts equal ones as far apart as they all can be."""
    if order == "shuffled":
        return rng.sample(list(items), len(items))
    if order == "reversed":
        return list(items)[::-1]
    if order == "rotated":
        return [*items[len(items) // 2 :], *items[: len(items) // 2]]
    if order == "sorted":
        return sorted(items)
    seen: typing.Counter[typing.Any] = collections.Counter()
    ranked = []
    for item in sorted(items):
        ranked.append((seen[item], item))
        seen[item] += 1
    ranked.sort(key=lambda pair: (pair[0], -pair[1] if order == "nested" and pair[0] % 2 else pair[1]))
    return [item for _, item in ranked]


def growing_then_draining(types: list[int], add: list[int], remove: list[int], share: float) -> list[int]:
    """Makes that share of the changes, the first ones, add, and the others remove."""
    changes = [i for i, kind in enumerate(types) if kind in add or kind in remove]
    for rank, i in enumerate(changes):
        wanted = add if rank < share * len(changes) else remove or add
        types[i] = types[i] if types[i] in wanted else wanted[0]
    return types


def legal_records(
    rng: random.Random,
    types: list[int],
    columns: list[list[typing.Any]],
    roles: tuple[list[int], list[int], list[int]],
    initial: typing.Iterable[tuple[typing.Any, ...]],
    multiset: bool,
    unordered: bool,
) -> None:
    """Changes keys, and types where it must, so that the types that add, remove and ask are all legal."""
    add, remove, ask = roles
    held = remove + ask

    def identity(key: tuple[typing.Any, ...]) -> tuple[typing.Any, ...]:
        if unordered and len(key) == 2:
            return key if key[0] <= key[1] else key[::-1]
        return tuple(sorted(key)) if unordered else key

    distinct = {} if multiset else {identity(key): key for key in initial}
    present, taken = list(initial if multiset else distinct.values()), set(distinct)
    keys = list(zip(*columns))
    for i, key in enumerate(keys):
        if types[i] in held and not present:
            if not add:
                raise ValueError("the set is empty, and nothing adds to it")
            types[i] = add[0]
        for _ in range(8 if held else 10**4):
            if types[i] not in add or identity(key) not in taken:
                break
            key = rng.choice(keys)
        else:
            if not held:
                raise ValueError("found no key that is not in the set")
            types[i] = held[0]
        if types[i] in add:
            present.append(key)
            if not multiset:
                taken.add(identity(key))
        elif types[i] in held:
            place = int(rng.random() * len(present))
            key = present[place]
            if types[i] in remove:
                present[place] = present[-1]
                present.pop()
                taken.discard(identity(key))
        if key is not keys[i]:
            for column, part in zip(columns, key):
                column[i] = part


def refit_records(rng: random.Random, before: list[int], after: list[int], columns: list[list[int]]) -> None:
    """Gives each record whose type has changed the values of one that was drawn for the new type."""
    drawn = collections.defaultdict(list)
    for kind, row in zip(before, zip(*columns)):
        drawn[kind].append(row)
    for i, kind in enumerate(after):
        if kind != before[i] and drawn[kind]:
            for column, value in zip(columns, rng.choice(drawn[kind])):
                column[i] = value
