constructions:
  - id: all_maximal
    shape: array
    attacks: loops whose length is a value, and partitions that mishandle ties
    priority: {3: 50}
  - id: flat_valley
    shape: array
    attacks: loops whose length is a value, scans over ties, and rounds that each change only a neighbour
    min_size: 16
    min_range: 8
    priority: {3: 55}
    cautious_priority: {4: 55}
  - id: light_values
    shape: array
    attacks: searches that stop once a budget is spent or met, and scans for a smaller value
    min_range: 1000
    priority: {5: 55}
  - id: one_wide_gap
    shape: array
    attacks: scans from each position to the next value
    distinct: true
    traits: [unordered]
    priority: {5: 30}
  - id: all_minimal
    shape: array
    attacks: loops that step by a value, such as walks over its multiples
  - id: all_equal
    shape: array
    attacks: work on every pair of equal values, and scans over ties
  - id: two_values
    shape: array
    attacks: partitions that mishandle ties, and work on pairs of equal values
  - id: few_values
    shape: array
    attacks: work on pairs of equal values, in several large groups
  - id: alternating_extremes
    shape: array
    attacks: walks from one value to the next, and work at every change of direction
  - id: ascending_values
    shape: array
    attacks: end-pivot quicksort, unbalanced search trees and scans for a smaller value
    distinct: true
    partner: descending_values
  - id: descending_values
    shape: array
    attacks: insertion sort, inserts at the front of a list and scans for a greater value
    distinct: true
    partner: ascending_values
    priority: {4: 50}
    cautious_priority: {3: 50}
  - id: shuffled_distinct
    shape: array
    attacks: work for each distinct value, adaptive sorts and caches
    distinct: true
    traits: [unordered]
    priority: {2: 50}
    cautious_priority: {1: 40, 2: 50, 4: 50, 5: 40}
  - id: shuffled_consecutive
    shape: array
    attacks: searches for the first missing value, and work for each distinct value
    distinct: true
    cautious_priority: {5: 55}
  - id: organ_pipe
    shape: array
    attacks: quicksort with the middle element as its pivot
    distinct: true
    priority: {3: 40}
  - id: inward_zigzag
    shape: array
    attacks: unbalanced search trees, and recursion that splits at the minimum
    distinct: true
    priority: {5: 40}
  - id: interleaved_halves
    shape: array
    attacks: Shell sort with gaps that are powers of two
    distinct: true
    min_size: 64
  - id: median_of_three_killer
    shape: array
    attacks: quicksort with a median-of-three pivot
    distinct: true
    min_size: 64
  - id: staircase_frequencies
    shape: array
    attacks: work for each distinct frequency
    min_size: 64
  - id: all_bits_set
    shape: array
    attacks: loops over set bits or submasks
    traits: [sets_bits]
  - id: powers_of_two
    shape: array
    attacks: sets of subset sums or of bitwise ORs, which keep growing
  - id: one_bit_cleared
    shape: array
    attacks: sets of bitwise ANDs, and loops over set bits
