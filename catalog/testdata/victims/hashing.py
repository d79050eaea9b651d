"""The tables here are models. The real ones, in ../tables, are timed by a benchmark."""

from collections import Counter
from itertools import accumulate

from . import LETTERS, victim


def place(table, key, run):
    mask, perturb = len(table) - 1, key
    start = key & mask
    while True:
        for i in range(start, start + run if start + run <= len(table) else start + 1):
            if table[i] is None or table[i] == key:
                new, table[i] = table[i] is None, key
                return new
        perturb >>= 5
        start = (start * 5 + perturb + 1) & mask


def open_addressing(keys, run, load, growth):
    table, stored = [None] * 8, []
    for key in keys:
        if place(table, key, run):
            stored.append(key)
        if len(stored) > load * len(table):
            table = [None] * (growth * len(table))
            for old in stored:
                place(table, old, run)


@victim(1500, 1, 10**9)
def cpython_dict(keys):
    open_addressing(keys, 1, 2 / 3, 2)


@victim(1100, 1, 10**9)
def cpython_set(keys):
    open_addressing(keys, 10, 3 / 5, 4)


@victim(1100, 1, 10**9)
def integer_identity_hash(keys):
    cpython_dict(keys)
    cpython_set(keys)
    unordered_map(keys)


@victim(1100, -100, 100)
def prefix_sum_table(a):
    cpython_dict([total % 2**64 for total in accumulate(a)])


def chain(buckets, index, key):
    bucket = buckets.setdefault(index, [])
    for other in reversed(bucket):
        if other == key:
            return False
    bucket.append(key)
    return True


@victim(1000, 1, 10**9)
def unordered_map(keys):
    sizes, buckets, stored = [13, 29, 59, 127, 257, 541, 1109, 2357], {}, []
    for key in keys:
        if chain(buckets, key % sizes[0], key):
            stored.append(key)
        if len(stored) > sizes[0]:
            sizes, buckets = sizes[1:], {}
            for old in stored:
                buckets.setdefault(old % sizes[0], []).append(old)


@victim(400, 1, 10**9)
def chained_buckets(keys):
    buckets = {}
    for key in keys:
        chain(buckets, key & 1023, key)


def java_map(keys, hash_code):
    buckets = {}
    for key in keys:
        code = hash_code(key) % 2**32
        bucket = buckets.setdefault((code ^ code >> 16) & 4095, [])
        low, high = 0, len(bucket)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if bucket[middle] < key else (low, middle)
        if bucket[low : low + 1] != [key]:
            bucket.insert(low, key)


@victim(2000, 1, 10**9)
def tree_buckets(keys):
    java_map(keys, int)


def words(text, length):
    return [text[i : i + length] for i in range(0, len(text), length)]


def polynomial(word, base):
    code = 0
    for four in words(word.encode(), 4):
        code = ((((code * base + four[0]) * base + four[1]) * base + four[2]) * base) + four[3]
        code %= 2**64
    return code


@victim(20_000, LETTERS + LETTERS.upper())
def java_string_hash(text):
    java_map(words(text, 20), lambda word: polynomial(word, 31))


@victim(8192 * 12, "ab")
def rolling_hash_one_modulus(text):
    seen = {}
    for word in words(text, 8192):
        same = seen.setdefault(polynomial(word, 131), [])
        for other in same:
            for x, y in zip(word, other):
                if x != y:
                    break
        same.append(word)


@victim(300, 1, 10**9)
def equal_pairs(a):
    groups, total = {}, 0
    for i, value in enumerate(a):
        for j in groups.setdefault(value, []):
            total += i - j
        groups[value].append(i)


@victim(250, 1, 250)
def count_each_value(a):
    for value in set(a):
        sum(1 for other in a if other == value)


@victim(1000, 1, 10**9)
def count_each_frequency(a):
    counts = Counter(a)
    for frequency in set(counts.values()):
        sum(1 for value in a if counts[value] >= frequency)
