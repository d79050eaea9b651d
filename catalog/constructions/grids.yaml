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
  - id: scattered_walls
    shape: grid
    attacks: searches from many cells, and scans for the nearest wall, in code that treats an empty grid apart
    min_size: 64
    priority: {5: 55}
  - id: sealed_corner
    shape: grid
    attacks: searches that stop at their goal
