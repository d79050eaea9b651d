scenarios:
  - id: geometry
    description: Points, lines, polygons and distances in the plane.
    keywords: [polygon, convex, convex hull, triangle, euclidean, collinear, radius, angle]
    cues: [plane, coordinates, cartesian, area, axes, straight line, two points, lie on, circle]
    tags: [geometry]
    claims:
      4: [square_lattice, organ_pipe]
    implementations:
      - id: convex_hull
        name: Convex hull by gift wrapping, or with work on each hull vertex
        class: structural
        principle: >-
          Put every point on the hull by summing coprime vectors in angle order. Collinear points
          are the easy case.
        constructions: [convex_polygon]
      - id: closest_pair
        name: Closest pair pruned by x
        class: structural
        principle: Put the points on one vertical line, so that nothing is pruned.
        constructions: [vertical_line]
      - id: aligned_pairs
        name: Pairs enumerated within each row or column
        class: structural
        principle: Let many points share each coordinate.
        constructions: [square_lattice, vertical_line]
      - id: kd_tree
        name: k-d tree
        class: size_only
        principle: A lattice costs less than twice what random points do, so use the most points.
