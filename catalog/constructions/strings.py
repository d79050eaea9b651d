"""Strings that repeat themselves."""

import random


def one_letter(rng: random.Random, n: int, alphabet: str) -> str:
    return alphabet[0] * n


def last_letter_only(rng: random.Random, n: int, alphabet: str) -> str:
    return alphabet[-1] * n


def one_letter_then_change(rng: random.Random, n: int, alphabet: str) -> str:
    return (alphabet[0] * (n - 1) + alphabet[-1])[:n]


def two_runs(rng: random.Random, n: int, alphabet: str) -> str:
    return alphabet[0] * (n // 2) + alphabet[-1] * (n - n // 2)


def sorted_runs(rng: random.Random, n: int, alphabet: str) -> str:
    return "".join(alphabet[i * len(alphabet) // n] for i in range(n))


def alternating_letters(rng: random.Random, n: int, alphabet: str) -> str:
    return ((alphabet[0] + alphabet[-1]) * n)[:n]


def cycled_alphabet(rng: random.Random, n: int, alphabet: str) -> str:
    return (alphabet * (n // len(alphabet) + 1))[:n]


def random_palindrome(rng: random.Random, n: int, alphabet: str) -> str:
    half = "".join(rng.choices(alphabet, k=n - n // 2))
    return half + half[: n // 2][::-1]


def fibonacci_word(rng: random.Random, n: int, alphabet: str) -> str:
    shorter, word = alphabet[-1], alphabet[0]
    while len(word) < n:
        shorter, word = word, word + shorter
    return word[:n]


def ruler_word(rng: random.Random, n: int, alphabet: str) -> str:
    """abacabadabacaba..."""
    word = ""
    for level in range(n.bit_length()):
        word += alphabet[level % len(alphabet)] + word
    return word[:n]


def thue_morse_word(rng: random.Random, n: int, alphabet: str) -> str:
    word, opposite = alphabet[0], alphabet[-1]
    while len(word) < n:
        word, opposite = word + opposite, opposite + word
    return word[:n]


def thue_morse_blocks(rng: random.Random, n: int, alphabet: str) -> str:
    """The two blocks have equal polynomial hashes modulo 2^64, for every odd base."""
    blocks = [thue_morse_word(rng, 1024, letters) for letters in (alphabet, alphabet[::-1])]
    return "".join(rng.choices(blocks, k=n // 1024 + 1))[:n]


def java_hash_blocks(rng: random.Random, n: int, alphabet: str) -> str:
    """Strings of one length made of Aa and BB share a hashCode."""
    blocks = ["Aa", "BB"] if set("AaB") <= set(alphabet) else [alphabet[0] * 2, alphabet[-1] * 2]
    return "".join(rng.choices(blocks, k=n // 2)) + alphabet[0] * (n % 2)
