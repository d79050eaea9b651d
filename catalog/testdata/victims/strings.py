import functools

from . import LETTERS, victim


def common_prefix(text, i, j, limit):
    length = 0
    while length < limit and text[i + length] == text[j + length]:
        length += 1
    return length


@victim(300, LETTERS)
def naive_matching(text):
    length = len(text) // 4
    for start in range(len(text) - length + 1):
        common_prefix(text, 0, start, length)


@victim(300, LETTERS)
def suffix_comparison_sort(text):
    def compare(i, j):
        length = common_prefix(text, i, j, len(text) - max(i, j))
        return -1 if text[i + length :][:1] < text[j + length :][:1] else 1

    sorted(range(len(text)), key=functools.cmp_to_key(compare))


@victim(300, LETTERS)
def palindrome_expansion(text):
    for centre in range(2 * len(text) - 1):
        left, right = centre // 2, (centre + 1) // 2
        while left >= 0 and right < len(text) and text[left] == text[right]:
            left, right = left - 1, right + 1


@victim(300, LETTERS)
def palindrome_test(text):
    for trimmed in range(20):
        all(text[i] == text[~i] for i in range(trimmed, len(text) // 2))


@victim(300, LETTERS)
def rabin_karp(text):
    length, modulus, prefix = len(text) // 4, 10**9 + 7, [0]
    for letter in text:
        prefix.append((prefix[-1] * 131 + ord(letter)) % modulus)
    shift = pow(131, length, modulus)
    for start in range(len(text) - length + 1):
        if (prefix[start + length] - prefix[start] * shift) % modulus == prefix[length]:
            common_prefix(text, 0, start, length)


@victim(600, LETTERS)
def failure_chain_walk(text):
    border = [0, 0]
    for letter in text[1:]:
        k = border[-1]
        while k and text[k] != letter:
            k = border[k]
        border.append(k + (text[k] == letter))
    for k in border:
        while k:
            k = border[k]


@victim(300, "()")
def pair_removal(text):
    while "()" in text:
        kept, i = "", 0
        while i < len(text):
            kept, i = (kept, i + 2) if text[i : i + 2] == "()" else (kept + text[i], i + 1)
        text = kept


@victim(300, LETTERS)
def alphabet_search(text):
    for letter in text:
        rank = 0
        while LETTERS[rank] != letter:
            rank += 1
