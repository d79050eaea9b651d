scenarios:
  - id: dp_recursion
    description: Optimising or counting by recurrences over prefixes, sums or states.
    keywords: [dynamic programming, recursion, recursive, recursively, recurrence, knapsack,
      subsequence, subsequences]
    cues: [number of ways, minimum total, maximum total, maximum sum, maximum possible sum,
      expected value, probability, longest, modulo]
    tags: [dp]
    claims:
      4: [ascending_values, random_palindrome, layered_graph, sealed_corner, binary_tree, nested_ranges]
    implementations:
      - id: memoised_recursion
        name: Memoised recursion
        class: numerical
        principle: Choose values whose partial sums all differ, so that no state is reached twice.
        constructions: [powers_of_two]
      - id: plain_recursion
        name: Plain recursion
        class: numerical
        principle: Use the smallest steps, so that no branch is cut off early.
        constructions: [all_minimal, light_values]
      - id: value_indexed_table
        name: A table as long as the sum of the values
        class: numerical
        principle: Make every value the largest allowed.
        constructions: [all_maximal]
      - id: increasing_subsequence
        name: Longest increasing subsequence over a list of tails
        class: structural
        principle: Sort the values, so that the list of tails grows to n.
        constructions: [ascending_values]
      - id: bottom_up_table
        name: Bottom-up table
        class: size_only
        principle: >-
          Every cell is filled whatever the input. Maximise the product of the dimensions.
