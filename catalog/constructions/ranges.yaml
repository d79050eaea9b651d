constructions:
  - id: widest_ranges
    shape: ranges
    attacks: scans over each range
    priority: {3: 50}
    cautious_priority: {1: 50}
  - id: almost_widest_ranges
    shape: ranges
    attacks: scans over each range, even with remembered answers
    priority: {1: 50}
    cautious_priority: {5: 50}
  - id: nested_ranges
    shape: ranges
    attacks: work for each pair of ranges of which one holds the other
    priority: {4: 50}
    cautious_priority: {3: 50}
  - id: disjoint_ranges
    shape: ranges
    attacks: scans over the ranges kept so far
  - id: narrow_and_wide_ranges
    shape: ranges
    attacks: windows that move from each range to the next
    priority: {5: 50}
    cautious_priority: {4: 50}
