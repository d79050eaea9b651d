scenarios:
  - id: bst_segment
    description: Ordered sets, range queries and updates.
    keywords: [segment tree, binary search tree, fenwick, data structure, queries, query, multiset]
    cues: [q queries, q lines, after each, update, updates, following types, two types, subarrays,
      subsegments, stack]
    tags: [data structures]
    claims:
      4: [ascending_values, disjoint_ranges, caterpillar_tree, flipped_path]
    implementations:
      - id: range_scan
        name: A scan over each range
        class: structural
        principle: Make every range nearly the whole array.
        constructions: [almost_widest_ranges, widest_ranges]
      - id: unbalanced_bst
        name: Unbalanced binary search tree
        class: structural
        principle: Insert keys in order, or from both ends inwards, so that the tree is a path.
        constructions: [ascending_values, descending_values, inward_zigzag]
      - id: sorted_list
        name: A sorted list with insertion
        class: structural
        principle: Insert each key before all the others.
        constructions: [descending_values]
      - id: moving_window
        name: A window moved from each range to the next
        class: structural
        principle: Alternate short ranges at the ends with wide ones.
        constructions: [narrow_and_wide_ranges]
      - id: interval_list
        name: A list of disjoint intervals
        class: structural
        principle: Keep the ranges apart, so that none merge.
        constructions: [disjoint_ranges]
      - id: containment_pairs
        name: Enumeration of ranges inside one another
        class: structural
        principle: Nest every range in the one before.
        constructions: [nested_ranges]
      - id: mex_scan
        name: The first missing value found by counting up
        class: numerical
        principle: Use every value from the smallest upwards.
        constructions: [shuffled_consecutive]
      - id: split_at_minimum
        name: Recursion that splits at the minimum
        class: structural
        principle: Keep the minimum at an end of what remains.
        constructions: [ascending_values, inward_zigzag, all_equal]
      - id: segment_tree
        name: Segment tree
        class: size_only
        principle: >-
          Random ranges already split at nearly every level. Use the most operations, and alternate
          updates with queries.
      - id: avl_tree
        name: AVL tree
        class: size_only
        principle: Its height is logarithmic for every order. Use the most distinct keys.
      - id: splay_tree
        name: Splay tree
        class: size_only
        principle: >-
          Random access already reaches the amortised bound. Sorted access is the easy case.
      - id: treap
        name: Treap
        class: size_only
        principle: Random priorities make its shape independent of the input.
      - id: fenwick_tree
        name: Fenwick tree
        class: size_only
        principle: Each operation is logarithmic, so use the most operations.
