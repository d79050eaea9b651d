scenarios:
  - id: sorting
    description: Ordering values, choosing by rank, and greedy choices made in sorted order.
    keywords: [sort, sorted, sorting, sorts, inversions, ascending order, non-decreasing order,
      non-increasing order]
    cues: [rearrange, reorder, median, in some order, k-th smallest, choose exactly,
      pairwise distinct, minimum total]
    tags: [sortings]
    claims:
      4: [descending_values, sorted_runs, two_runs, nested_ranges, vertical_line]
    implementations:
      - id: quicksort_end_pivot
        name: Quicksort with an end as its pivot
        class: structural
        principle: >-
          Give sorted, reversed or equal values, so that each partition splits off one element.
        constructions: [ascending_values, descending_values, all_equal]
      - id: quicksort_random_pivot
        name: Quicksort with a random pivot
        class: structural
        principle: >-
          Make the keys equal. A partition that sends ties to one side is quadratic whatever the
          pivot.
        constructions: [all_maximal, two_values]
      - id: quicksort_median_of_three
        name: Quicksort with a median-of-three pivot
        class: structural
        principle: >-
          Put the two smallest remaining values where the pivot is sampled, at every level.
        constructions: [median_of_three_killer]
      - id: quicksort_middle_pivot
        name: Quicksort with the middle element as its pivot
        class: structural
        principle: Let the values rise and then fall, so that the middle element is an extreme.
        constructions: [organ_pipe]
      - id: insertion_sort
        name: Insertion sort
        class: structural
        principle: Reverse the order, so that each element travels to the front.
        constructions: [descending_values]
      - id: shell_sort
        name: Shell sort
        class: structural
        principle: >-
          Interleave large and small values. Even gaps never compare the two, and leave all the work
          to the last pass.
        constructions: [interleaved_halves]
      - id: bubble_sort
        name: Bubble sort
        class: size_only
        principle: >-
          Random input already takes nearly every pass. Reversing it adds swaps but hardly any
          comparisons.
      - id: selection_sort
        name: Selection sort
        class: size_only
        principle: It makes the same comparisons for every order, so use the largest size.
      - id: merge_sort
        name: Merge sort
        class: size_only
        principle: >-
          Random input is within a few percent of the most comparisons. Alternating values need
          fewer.
      - id: heap_sort
        name: Heapsort
        class: size_only
        principle: Random input is close to the worst. Descending values need fewer comparisons.
      - id: library_sort
        name: Timsort and introsort
        class: size_only
        principle: >-
          Use distinct values in random order, which offer no runs and defeat branch prediction.
