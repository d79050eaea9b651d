scenarios:
  - id: tree_traversal
    description: Searches, ancestor queries and dynamic programming on trees.
    keywords: [tree, trees, subtree, subtrees, rooted, leaf, ancestor, ancestors, lca, centroid]
    cues: [n - 1 edges, n-1 edges, n - 1 lines, n-1 lines, n - 1 roads, without cycles, parent,
      descendant, descendants, root, leaves, simple path]
    tags: [trees]
    claims:
      4: [caterpillar_tree]
      5: [binary_tree]
    implementations:
      - id: lca_parent_walk
        name: Lowest common ancestor by walking parents
        class: structural
        principle: Make the tree deep, and ask about vertices that are far apart.
        constructions: [path_tree, broom_tree, deep_random_tree, caterpillar_tree, spider_tree]
      - id: neighbour_rescan
        name: Rerooting that rescans the neighbours for each neighbour
        class: structural
        principle: Give one vertex nearly all the edges.
        constructions: [star_tree, broom_tree]
      - id: recursive_dfs
        name: Recursive depth-first search
        class: structural
        principle: >-
          Use a path. The stack grows to n frames, and whatever passes up through them is handled n
          times.
        constructions: [path_tree, caterpillar_tree]
      - id: tree_dp
        name: Dynamic programming on a tree
        class: structural
        principle: >-
          Make the subtrees large on average, so that tables indexed by size or depth are long.
        constructions: [path_tree, caterpillar_tree]
      - id: centroid_decomposition
        name: Centroid decomposition
        class: structural
        principle: >-
          Use a path, which halves as slowly as any tree can. A star is the easiest shape.
        constructions: [path_tree, binary_tree]
      - id: small_to_large
        name: Small-to-large merging
        class: structural
        principle: Use a complete binary tree, where every merge joins equal halves.
        constructions: [binary_tree]
      - id: heavy_light
        name: Heavy-light decomposition
        class: structural
        principle: Use a complete binary tree, whose paths cross the most light edges.
        constructions: [binary_tree]
      - id: iterative_dfs
        name: Iterative depth-first search
        class: size_only
        principle: >-
          Each vertex is handled once. Use the largest tree, with shuffled labels to defeat caches.
      - id: binary_lifting
        name: Binary lifting
        class: size_only
        principle: The table has n log n entries for every shape.
