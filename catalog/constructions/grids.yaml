constructions:
  - id: open_grid
    shape: grid
    attacks: flood fill, and scans that run until a wall
    priority: {1: 50}
  - id: walled_grid
    shape: grid
    attacks: scans and fills over marked cells
    priority: {3: 50}
  - id: snake_grid
    shape: grid
    attacks: recursion depth, and sweeps repeated until nothing changes
    priority: {4: 50}
  - id: checkerboard_grid
    shape: grid
    attacks: work for each connected component
    priority: {5: 50}
