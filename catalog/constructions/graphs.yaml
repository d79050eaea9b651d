constructions:
  - id: forward_path
    shape: graph
    attacks: deep recursion, and union-find without balancing
    priority: {1: 40}
  - id: backward_path
    shape: graph
    attacks: Bellman-Ford, which settles one vertex a pass
    priority: {4: 50}
  - id: flipped_path
    shape: graph
    attacks: union-find that hangs the second root under the first
  - id: outward_star
    shape: graph
    attacks: work for each pair of neighbours, and union-find without balancing
    priority: {3: 50}
  - id: inward_star
    shape: graph
    attacks: work for each pair of neighbours, and union-find that links the other way
  - id: improving_hub
    shape: graph
    attacks: SPFA, and Dijkstra without a check for stale entries
    min_size: 64
    min_range: 100
    priority: {1: 50}
  - id: weighted_grid
    shape: graph
    attacks: SPFA and other searches that revisit vertices
    min_size: 64
    min_range: 100
  - id: clique_with_tail
    shape: graph
    attacks: enumeration of triangles or of neighbours' neighbours
    priority: {5: 50}
  - id: separate_cliques
    shape: graph
    attacks: searches for a vertex that cannot be reached, work for each component, and enumeration of triangles
    min_size: 16
    traits: [disconnected]
    priority: {5: 55}
  - id: layered_graph
    shape: graph
    attacks: searches that follow every path, or mark a vertex only when it leaves the queue
    min_size: 16
