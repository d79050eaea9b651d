scenarios:
  - id: combinatorics
    description: Counting arrangements and selections, usually modulo a prime.
    keywords: [binomial, factorial, combinations, combinatorics, permutations, inclusion-exclusion]
    cues: [number of ways, how many ways, modulo, "998244353", 998 244 353, count the number,
      number of different, expected value]
    tags: [combinatorics]
    claims:
      4: [few_values, two_runs, layered_graph, checkerboard_grid]
    implementations:
      - id: recomputed_factorials
        name: Factorials recomputed for each query
        class: numerical
        principle: Ask for the largest argument every time.
        constructions: [all_maximal]
      - id: inclusion_exclusion
        name: Inclusion-exclusion over prime factors
        class: numerical
        principle: Use values with many distinct prime factors. Each one doubles the terms.
        constructions: [repeated_most_divisors, most_divisors, divisor_rich_values]
      - id: pascal_triangle
        name: Pascal's triangle
        class: size_only
        principle: The table depends only on the largest argument.
