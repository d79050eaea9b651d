constructions:
  - id: path_tree
    shape: tree
    attacks: recursion, walks to the root and work for each ancestor
    priority: {1: 50}
  - id: star_tree
    shape: tree
    attacks: work for each pair of neighbours
    priority: {2: 50}
  - id: caterpillar_tree
    shape: tree
    attacks: walks to the root, and merges that ignore sizes
  - id: broom_tree
    shape: tree
    attacks: walks from many leaves to the root, and work for each pair of neighbours
    priority: {3: 50}
  - id: binary_tree
    shape: tree
    attacks: small-to-large merging and heavy-light decomposition
    priority: {4: 50}
  - id: spider_tree
    shape: tree
    attacks: walks to the root, and merges by depth
  - id: deep_random_tree
    shape: tree
    attacks: walks to the root, in code that treats a plain path apart
    priority: {5: 50}
