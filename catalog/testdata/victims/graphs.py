import heapq
import math
from collections import deque

from . import victim

N = 400
SPARSE = (N, 2 * N, 1, 10**9)
TREE = (N, N - 1, 1, 1)


def adjacency(edges):
    near = {}
    for u, v, weight in edges:
        near.setdefault(u, []).append((v, weight))
        near.setdefault(v, []).append((u, weight))
    return near


def search(edges, queue, take, put):
    near, distance = adjacency(edges), {0: 0}
    while queue:
        u = take()
        for v, weight in near[u]:
            if distance[u] + weight < distance.get(v, math.inf):
                distance[v] = distance[u] + weight
                put(distance[v], v)


@victim(*SPARSE)
def dijkstra_lazy_deletion(edges):
    heap = [(0, 0)]
    search(edges, heap, lambda: heapq.heappop(heap)[1], lambda *item: heapq.heappush(heap, item))


@victim(1000, 2000, 1, 10**9)
def spfa(edges):
    queue = deque([0])
    search(edges, queue, queue.popleft, lambda _, v: v in queue or queue.append(v))


@victim(150, 300, 1, 10**9)
def bellman_ford(edges):
    distance, changed = [0] + [math.inf] * N, True
    while changed:
        changed = False
        for a, b, weight in edges:
            for u, v in ((a, b), (b, a)):
                if distance[u] + weight < distance[v]:
                    distance[v], changed = distance[u] + weight, True


@victim(*TREE)
def union_find_first_under_second(edges):
    above = {}
    for u, v, _ in edges:
        while u in above:
            u = above[u]
        while v in above:
            v = above[v]
        if u != v:
            above[u] = v


@victim(*TREE)
def union_find_second_under_first(edges):
    union_find_first_under_second([(v, u, weight) for u, v, weight in edges])


@victim(*TREE)
def relabelled_components(edges):
    """Relabels the first side, and then does it all again with the second."""
    for side in (0, 1):
        group = [[v] for v in range(N)]
        for edge in edges:
            moved, kept = group[edge[side]], group[edge[1 - side]]
            for v in moved:
                group[v] = kept
            kept += moved


@victim(*SPARSE)
def neighbour_pairs(edges):
    near, walks = adjacency(edges), 0
    for u in near:
        for v, _ in near[u]:
            for w, _ in near[v]:
                walks += w != u


def open_cells(grid):
    return {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}


def around(r, c):
    return (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)


def fill(cells, start):
    order, seen = [start], {start}
    for cell in order:
        fresh = cells.intersection(around(*cell)) - seen
        seen |= fresh
        order += fresh
    return seen


@victim(21, 21)
def flood_fill(grid):
    cells = open_cells(grid)
    for start in sorted(cells)[::5]:
        fill(cells, start)


@victim(21, 21)
def grid_relaxation(grid):
    cells, changed = sorted(open_cells(grid)), True
    label = {cell: i for i, cell in enumerate(cells)}
    while changed:
        changed = False
        for cell in cells:
            least = min(map(label.get, around(*cell), [label[cell]] * 4))
            if least < label[cell]:
                label[cell], changed = least, True


@victim(21, 21)
def component_reset(grid):
    cells = open_cells(grid)
    while cells:
        component = fill(cells, min(cells))
        cells -= component
        sum((r, c) in component for r in range(len(grid)) for c in range(len(grid[0])))


@victim(21, 21)
def marked_run_scan(grid):
    for row in grid:
        for c in range(len(row)):
            while c < len(row) and row[c]:
                c += 1


@victim(20, 40, 1, 1)
def late_marking(edges):
    near, done, queue = adjacency(edges), set(), [0]
    for u in queue:
        done.add(u)
        queue += [v for v, _ in near[u] if v not in done]


@victim(5, 5)
def backtracking_walk(grid):
    def walk(cell, free):
        return cell == (4, 4) or any(walk(step, free - {step}) for step in around(*cell) if step in free)

    walk((0, 0), open_cells(grid) - {(0, 0)})
