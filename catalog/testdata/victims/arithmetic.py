"""Victims of the scenarios for number theory, bitmasks and combinatorics."""

import math

from . import victim

# Factoring is a table look-up in the victims that are about what comes after it.
LIMIT = 100_000
SMALLEST = list(range(LIMIT + 1))
for divisor in range(math.isqrt(LIMIT), 1, -1):
    SMALLEST[2 * divisor :: divisor] = [divisor] * (LIMIT // divisor - 1)


@victim(20, 2, 10**6)
def trial_division(a):
    for value in a:
        p = 2
        while p * p <= value:
            if value % p:
                p += 1
            else:
                value //= p


def prime_factors(value):
    while value > 1:
        yield SMALLEST[value]
        value //= SMALLEST[value]


@victim(50, 1, LIMIT)
def factor_table(a):
    for value in a:
        list(prime_factors(value))


@victim(50, 1, LIMIT)
def divisor_loop(a):
    for value in a:
        divisors = {1}
        for p in prime_factors(value):
            divisors |= {d * p for d in divisors}


@victim(50, 1, LIMIT)
def inclusion_exclusion(a):
    for value in a:
        terms = [1]
        for p in set(prime_factors(value)):
            terms += [-p * term for term in terms]
        sum(int(LIMIT / term) for term in terms)


@victim(2, 1, 10**18)
def euclid(pair):
    a, b = pair
    while b:
        a, b = b, a % b


@victim(2, 1, 10**4)
def repeated_subtraction(pair):
    a, b = pair
    while a != b:
        a, b = abs(a - b), min(a, b)


@victim(1, 4, 10**12)
def pollard_rho(single):
    (value,) = single
    if pow(2, value - 1, value) == 1:
        return
    slow, fast = 2, 5
    while math.gcd(slow - fast, value) == 1:
        slow, fast = (slow**2 + 1) % value, ((fast**2 + 1) ** 2 + 1) % value


@victim(100, 1, 300)
def multiples_walk(a):
    hits = [0] * 301
    for value in a:
        for multiple in range(value, len(hits), value):
            hits[multiple] += 1


@victim(30, 0, 1023)
def submask_enumeration(a):
    for mask in a:
        submask = mask
        while submask:
            submask = (submask - 1) & mask


@victim(100, 0, 2**30 - 1)
def set_bit_loop(a):
    for mask in a:
        while mask:
            mask &= mask - 1


@victim(200, 0, 10**9)
def running_or_set(a):
    results = set()
    for value in a:
        results = {result | value for result in results} | {value}


@victim(200, 0, 10**9)
def running_and_set(a):
    results = set()
    for value in a:
        results = {result & value for result in results} | {value}


@victim(100, 1, 300)
def recomputed_factorials(a):
    for value in a:
        product = 1
        for factor in range(2, value + 1):
            product = product * factor % 998_244_353
