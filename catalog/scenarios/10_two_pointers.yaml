scenarios:
  - id: two_pointers
    description: Windows and scans over contiguous parts of a sequence.
    keywords: [two pointers, sliding window, subarray, subarrays]
    cues: [contiguous, consecutive elements, subsegment, longest segment, maximum length,
      more than k]
    tags: [two pointers]
    claims:
      4: [all_minimal, cycled_alphabet, disjoint_ranges]
    implementations:
      - id: rescanning_window
        name: A window that rescans from each start
        class: structural
        principle: >-
          Keep the window's condition true for as long as possible, with small or equal values.
        constructions: [all_minimal, all_equal]
      - id: next_greater_scan
        name: A scan for the next greater value
        class: structural
        principle: Never let a greater value follow.
        constructions: [descending_values, all_maximal]
      - id: pointer_walk
        name: A pointer stepped from each value to the next
        class: numerical
        principle: Alternate the smallest and the largest value.
        constructions: [alternating_extremes]
      - id: gap_scan
        name: A scan from each position to the next marked one
        class: structural
        principle: Crowd the marks at both ends, so that one wide gap is left.
        constructions: [one_wide_gap]
      - id: simulated_rounds
        name: Rounds over the whole sequence until nothing changes
        class: structural
        principle: Let only the ends of a long plateau differ, so that each round changes two elements.
        constructions: [flat_valley]
      - id: monotonic_stack
        name: Monotonic stack or queue
        class: size_only
        principle: Each element enters and leaves once, so use the longest sequence.
