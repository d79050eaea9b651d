constructions:
  - id: open_grid
    shape: grid
    attacks: flood fill, and scans that run until a wall
  - id: walled_grid
    shape: grid
    attacks: scans and fills over marked cells
  - id: snake_grid
    shape: grid
    attacks: recursion depth, and sweeps repeated until nothing changes
  - id: checkerboard_grid
    shape: grid
    attacks: work for each connected component
