from collections import Counter

n, k = map(int, input().split())
seen: Counter[int] = Counter()
pairs = 0
for x in map(int, input().split()):
    pairs += seen[k - x]
    seen[x] += 1
print(pairs)
