import random

from . import victim


def quicksort(a, choose):
    pending = [(0, len(a) - 1)]
    while pending:
        low, high = pending.pop()
        if low >= high:
            continue
        pivot = choose(low, high)
        a[pivot], a[high] = a[high], a[pivot]
        split = low
        for i in range(low, high):
            if a[i] < a[high]:
                a[i], a[split] = a[split], a[i]
                split += 1
        a[split], a[high] = a[high], a[split]
        pending += [(low, split - 1), (split + 1, high)]


@victim(300, 1, 10**9)
def quicksort_end_pivot(a):
    quicksort(a, lambda low, high: high)


@victim(300, 1, 10**9)
def quicksort_random_pivot(a):
    quicksort(a, random.Random(7).randint)


@victim(300, 1, 10**9)
def quicksort_middle_pivot(a):
    quicksort(a, lambda low, high: (low + high) // 2)


@victim(512, 1, 10**9)
def quicksort_median_of_three(a):
    pending = [(0, len(a))]
    while pending:
        low, high = pending.pop()
        if high - low < 2:
            continue
        pivot = sorted((a[low], a[(low + high) // 2], a[high - 1]))[1]
        i, j = low, high - 1
        while i <= j:
            while a[i] < pivot:
                i += 1
            while a[j] > pivot:
                j -= 1
            if i <= j:
                a[i], a[j] = a[j], a[i]
                i, j = i + 1, j - 1
        pending += [(low, j + 1), (i, high)]


@victim(200, 1, 10**9)
def insertion_sort(a, gap=1):
    for i in range(gap, len(a)):
        while i >= gap and a[i - gap] > a[i]:
            a[i - gap], a[i] = a[i], a[i - gap]
            i -= gap


@victim(1024, 1, 10**9)
def shell_sort(a):
    for level in range(1, len(a).bit_length()):
        insertion_sort(a, len(a) >> level)
