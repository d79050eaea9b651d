scenarios:
  - id: graph_shortest_path
    description: Shortest paths, reachability and connectivity in graphs and grids.
    keywords: [graph, graphs, shortest path, shortest paths, dijkstra, directed, undirected,
      connected components, connected component, bipartite, spanning tree]
    cues: [roads, edges, reachable, m edges, self-loops, multiple edges, connected by,
      bidirectional, two-way, one-way, maze, route]
    tags: [graphs, shortest paths]
    claims:
      4: [weighted_grid, backward_path, snake_grid, spider_tree]
    implementations:
      - id: dijkstra_lazy_deletion
        name: Dijkstra with lazy deletion
        class: structural
        principle: >-
          Let a chain of vertices improve one wide hub again and again. Without a check for stale
          entries, the hub's edges are scanned each time.
        constructions: [improving_hub]
      - id: spfa
        name: SPFA
        class: structural
        principle: >-
          Make routes with more edges shorter, so that vertices keep returning to the queue. No
          negative weight is needed.
        constructions: [improving_hub, weighted_grid]
      - id: bellman_ford
        name: Bellman-Ford with an early exit
        class: structural
        principle: >-
          List the edges of a long path from its far end, so that each pass settles one vertex.
        constructions: [backward_path]
      - id: union_find_first_under_second
        name: Union-find that hangs the first root under the second
        class: structural
        principle: >-
          Join one vertex to each of the others in turn. Without compression or balancing, its way
          to the root grows each time.
        constructions: [outward_star]
      - id: union_find_second_under_first
        name: Union-find that hangs the second root under the first
        class: structural
        principle: Join each vertex in turn to the same one, named second.
        constructions: [inward_star]
      - id: relabelled_components
        name: Components merged by relabelling one side
        class: structural
        principle: >-
          Grow one component along a path, in both orientations, so that the large side is the one
          relabelled.
        constructions: [forward_path, flipped_path]
      - id: neighbour_pairs
        name: Enumeration of neighbours' neighbours
        class: structural
        principle: Gather the edges on a few vertices.
        constructions: [outward_star, inward_star, clique_with_tail, separate_cliques]
      - id: flood_fill
        name: Flood fill from each query
        class: structural
        principle: Connect all the open cells, as one room or one winding corridor.
        constructions: [open_grid, snake_grid, scattered_walls]
      - id: grid_relaxation
        name: Grid sweeps repeated until nothing changes
        class: structural
        principle: Wind one corridor through the grid, against the direction of the sweep.
        constructions: [snake_grid]
      - id: component_reset
        name: A fresh table for each component
        class: structural
        principle: Use a checkerboard, where every open cell is a component.
        constructions: [checkerboard_grid]
      - id: marked_run_scan
        name: A scan along marked cells from each cell
        class: structural
        principle: Mark every cell, so that no scan ends early.
        constructions: [walled_grid]
      - id: late_marking
        name: Breadth-first search that marks a vertex when it leaves the queue
        class: structural
        principle: Join narrow layers fully, so that a vertex is queued once for each shortest path.
        constructions: [layered_graph]
      - id: backtracking_walk
        name: A walk that backtracks until it meets its goal
        class: structural
        principle: Leave the grid open and wall the goal in, so that every route is tried.
        constructions: [sealed_corner]
      - id: dijkstra_decrease_key
        name: Dijkstra with decrease-key
        class: size_only
        principle: >-
          Each edge is relaxed once, and a decrease costs at most a logarithm. Use the most edges,
          with varied weights.
      - id: floyd_warshall
        name: Floyd-Warshall
        class: size_only
        principle: It takes n^3 steps on any connected graph.
      - id: bfs
        name: Breadth-first search
        class: size_only
        principle: Each vertex and edge is handled once. Use the largest connected graph.
