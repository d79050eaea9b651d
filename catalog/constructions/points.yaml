constructions:
  - id: vertical_line
    shape: points
    attacks: closest-pair searches that prune by x alone
    distinct: true
  - id: square_lattice
    shape: points
    attacks: work for each pair of points in a row or a column
    distinct: true
  - id: convex_polygon
    shape: points
    attacks: convex hulls, by putting every point on the hull
    distinct: true
