from . import victim


def children_of(parents):
    children = [[] for _ in range(len(parents) + 1)]
    for v, parent in enumerate(parents, 1):
        children[parent].append(v)
    return children


def sizes_of(parents):
    sizes = [1] * (len(parents) + 1)
    for v in range(len(parents), 0, -1):
        sizes[parents[v - 1]] += sizes[v]
    return sizes


@victim(600)
def lca_parent_walk(parents):
    for u in range(len(parents)):
        v = u * 7919 % len(parents)
        while u != v:
            u, v = min(u, v), parents[max(u, v) - 1]


@victim(300)
def neighbour_rescan(parents):
    sizes = sizes_of(parents)
    for children in children_of(parents):
        for skipped in children:
            sum(sizes[v] for v in children if v != skipped)


@victim(300)
def recursive_dfs(parents):
    children = children_of(parents)

    def visit(v):
        yield v
        for child in children[v]:
            for descendant in visit(child):
                yield descendant + 1

    list(visit(0))


@victim(300)
def tree_dp(parents):
    at_depth = [[1] for _ in range(len(parents) + 1)]
    for v in range(len(parents), 0, -1):
        above = at_depth[parents[v - 1]]
        above += [0] * (len(at_depth[v]) + 1 - len(above))
        for depth, count in enumerate(at_depth[v], 1):
            above[depth] += count


@victim(2047)
def centroid_decomposition(parents):
    near = [set(children) for children in children_of(parents)]
    for v, parent in enumerate(parents, 1):
        near[v].add(parent)
    roots = [0]
    for root in roots:
        order = [(root, -1)]
        for v, above in order:
            order += [(u, v) for u in near[v] if u != above]
        sizes = {}
        for v, above in reversed(order):
            sizes[v] = 1 + sum(sizes[u] for u in near[v] if u != above)
        centre = next(v for v, size in sizes.items() if 2 * size > len(order))
        for u in near[centre]:
            near[u].remove(centre)
            roots.append(u)


@victim(8191)
def small_to_large(parents):
    bags = [{v: 1} for v in range(len(parents) + 1)]
    for v in range(len(parents), 0, -1):
        small, bags[parents[v - 1]] = sorted((bags[v], bags[parents[v - 1]]), key=len)
        large = bags[parents[v - 1]]
        for colour, count in small.items():
            count += large.get(colour, 0)
            large[colour] = count


@victim(4095)
def heavy_light(parents):
    sizes, children = sizes_of(parents), children_of(parents)
    top = list(range(len(sizes)))
    for v in filter(children.__getitem__, range(len(sizes))):
        top[max(children[v], key=sizes.__getitem__)] = top[v]
    for query in range(3 * len(sizes)):
        v = query % len(sizes)
        while top[v]:
            v = parents[top[v] - 1]
