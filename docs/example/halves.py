from bisect import bisect_left, bisect_right

n, k = map(int, input().split())
a = sorted(map(int, input().split()))
print(sum(bisect_right(a, k - x) - bisect_left(a, k - x) for x in a) // 2)
