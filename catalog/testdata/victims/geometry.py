import math

from . import victim

POINTS = (200, -(10**9), 10**9)


@victim(*POINTS)
def convex_hull(points):
    hull = [min(points)]
    while len(hull) == 1 or hull[-1] != hull[0]:
        (x, y), best = hull[-1], hull[-1]
        for point in points:
            turn = (best[0] - x) * (point[1] - y) - (best[1] - y) * (point[0] - x)
            if turn < 0 or best == hull[-1]:
                best = point
        hull.append(best)


@victim(*POINTS)
def closest_pair(points):
    points, best = sorted(points), math.inf
    for i, point in enumerate(points):
        for other in points[i + 1 :]:
            if other[0] - point[0] >= best:
                break
            best = min(best, math.dist(point, other))


@victim(*POINTS)
def aligned_pairs(points):
    lines, total = {}, 0
    for point in points:
        for line in enumerate(point):
            for other in lines.setdefault(line, []):
                total += math.dist(point, other)
            lines[line].append(point)
