constructions:
  - id: vertical_line
    shape: points
    attacks: closest-pair searches that prune by x alone
    distinct: true
    priority: {3: 50}
  - id: square_lattice
    shape: points
    attacks: work for each pair of points in a row or a column
    distinct: true
    priority: {4: 50}
  - id: convex_polygon
    shape: points
    attacks: convex hulls, by putting every point on the hull
    distinct: true
    priority: {2: 50}
    cautious_priority: {1: 50, 2: 50, 3: 50, 4: 50}
