constructions:
  - id: path_tree
    shape: tree
    attacks: recursion, walks to the root and work for each ancestor
  - id: star_tree
    shape: tree
    attacks: work for each pair of neighbours
  - id: caterpillar_tree
    shape: tree
    attacks: walks to the root, and merges that ignore sizes
  - id: broom_tree
    shape: tree
    attacks: walks from many leaves to the root, and work for each pair of neighbours
  - id: binary_tree
    shape: tree
    attacks: small-to-large merging and heavy-light decomposition
  - id: spider_tree
    shape: tree
    attacks: walks to the root, and merges by depth
  - id: deep_random_tree
    shape: tree
    attacks: walks to the root, in code that treats a plain path apart
