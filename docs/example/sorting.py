from bisect import bisect_left, bisect_right

n, k = map(int, input().split())
a = sorted(map(int, input().split()))
print(sum(bisect_right(a, k - x, 0, i) - bisect_left(a, k - x, 0, i) for i, x in enumerate(a)))
