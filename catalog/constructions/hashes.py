"""Arrays that collide in hash tables."""

import itertools
import random
from collections.abc import Iterator

from .arrays import _sorted_sample

# The sizes that libstdc++'s tables grow through, as of g++ 12.
_BUCKETS = (1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933)


def _probes(key: int, size: int, run: int) -> Iterator[int]:
    """The slots that CPython tries for key: a dict in runs of 1, a set in runs of 10."""
    perturb = hash(key) % 2**64
    slot = perturb % size
    while True:
        yield from range(slot, slot + (run if slot + run <= size else 1))
        perturb >>= 5
        slot = (5 * slot + 1 + perturb) % size


def _blockers(key: int, size: int, count: int, runs: list[int], stride: int = 1) -> list[int]:
    """Smaller keys, a multiple of stride away, that take the slots which key tries first."""
    paths = [_probes(key, size, run) for run in runs]
    slots: dict[int, None] = {}
    while len(slots) < count:
        slots.update((next(path), None) for path in paths)
    inverse = pow(stride, -1, size)
    return [key - stride * ((hash(key) - s) * inverse % size or size) for s in slots][:count]


def _blocked_repeats(n: int, low: int, high: int, runs: list[int]) -> list[int]:
    """Blocks the probe path of high, then repeats it. As the largest key it survives sorting."""
    # A set grows fourfold, so it skips the even powers of two.
    for bits in range(17, 4, -2 if 10 in runs else -1):
        size = 1 << bits
        if size <= min(high - low, 2 * n):
            count = min(max(n // 2, size * 3 // 8), size * 9 // 16)
            return _blockers(high, size, count, runs) + [high] * (n - count)
    return [high] * n


def dict_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return _blocked_repeats(n, low, high, [1])


def set_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return _blocked_repeats(n, low, high, [10])


def dict_and_set_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return _blocked_repeats(n, low, high, [1, 10])


def hash_table_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Keys that block CPython's probe paths and also share one libstdc++ bucket."""
    # In a narrow range so few keys share a bucket that aiming at CPython alone does more harm.
    tables = [(32768, 20753), (8192, 5087)] if n > 7000 else [(2048, 1109), (512, 257)]
    for size, buckets in tables:
        count = min(size * 9 // 16, buckets - 9)
        if size * buckets <= high - low and 3 * count <= 2 * n:
            keys = _blockers(high, size, count, [1, 10], buckets)
            # libstdc++ finds the newest key at once, so an old one takes turns with it.
            return (keys + [high, keys[count // 2]] * (n // 2))[:n]
    return dict_and_set_collisions(rng, n, low, high)


def distinct_dict_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Fills a long probe path, then adds new keys that run into it."""
    size = 1 << min(high - low, 3 * n // 2, 2**17).bit_length() >> 1
    if size < 32 or high - low + 1 < n:
        return _sorted_sample(rng, n, low, high)
    base = max(low, min(0, high - size))
    end = min(high + 1, base + 4 * size)
    keys = _blockers(base + size, size, size * (10 if end < base + 3 * size else 9) // 16, [1])
    taken = {hash(key) % size for key in keys}
    # After this many probes the key's own bits are spent, and all keys follow one cycle.
    depth = ((hash(end) % 2**64).bit_length() + 9) // 5
    trapped = (
        key
        for key in range(base + size, end)
        if hash(key) % size in taken and all(map(taken.__contains__, itertools.islice(_probes(key, size, 1), depth)))
    )
    keys += itertools.islice(trapped, size * 2 // 3 - len(keys))
    rest = itertools.filterfalse(set(keys).__contains__, range(low, high + 1))
    return list(itertools.islice(itertools.chain(keys, rest), n))


def prefix_sum_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Steps up through colliding sums, then stays on the last with zeros."""
    if not low <= 0 < high:
        return dict_and_set_collisions(rng, n, low, high)
    sums = sorted(dict_and_set_collisions(rng, n, 0, 1 << min(17, n.bit_length())))
    return [min(high, after - before) for before, after in zip([0, *sums], sums)]


def unordered_map_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Fills one bucket without outgrowing the table, then repeats the key at its far end."""
    keys, deepest = [], high
    for smaller, buckets in zip(_BUCKETS, _BUCKETS[1:]):
        count = min(buckets - 1, (high - low) // buckets + 1, n // 2)
        if count > smaller:
            keys = [high - buckets * i for i in range(count)]
            deepest = keys[smaller - 1]
    return keys + [deepest] * (n - len(keys))


def distinct_unordered_map_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Fills one bucket after another, changing the stride each time that the table grows."""
    if high - low + 1 < n:
        return _sorted_sample(rng, n, low, high)
    keys: dict[int, None] = {}
    for buckets in _BUCKETS:
        crowded = (key for i in range(buckets) for key in range(high - i, low - 1, -buckets))
        fresh = itertools.filterfalse(keys.__contains__, crowded)
        wanted = n if buckets == _BUCKETS[-1] else min(n, buckets)
        keys.update(dict.fromkeys(itertools.islice(fresh, wanted - len(keys))))
    return list(keys)


def power_of_two_multiples(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    step = 1 << max(0, ((high - low + 1) // max(n, 1)).bit_length() - 1)
    first = low + -low % step
    return [min(high, first + step * i) for i in range(n)]


def java_hash_collisions(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """HashMap folds the halves of a hash together, so equal halves cancel."""
    first = max(0, low >> 16)
    keys = [i * 65537 for i in range(first, min(first + n, 32768)) if low <= i * 65537 <= high]
    return rng.choices(keys or [high], k=n)
