scenarios:
  - id: binary_search
    description: Searching a sorted sequence or a monotone answer by halving.
    keywords: [binary search, bisection]
    cues: [minimum time, minimal time, maximize the minimum, minimize the maximum, at least k,
      absolute or relative error, speed]
    tags: [binary search]
    claims:
      4: [two_values, two_runs]
    implementations:
      - id: lower_bound_duplicates
        name: Lower bound followed by a scan over duplicates
        class: structural
        principle: Make the values equal, so that the scan from a match to the first one is long.
        constructions: [all_equal, two_values]
      - id: search_on_answer
        name: Binary search on the answer
        class: size_only
        principle: >-
          The answer's position barely changes the number of steps. Use the widest range and the
          largest input to check.
