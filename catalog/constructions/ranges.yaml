constructions:
  - id: widest_ranges
    shape: ranges
    attacks: scans over each range
  - id: almost_widest_ranges
    shape: ranges
    attacks: scans over each range, even with remembered answers
  - id: nested_ranges
    shape: ranges
    attacks: work for each pair of ranges of which one holds the other
  - id: disjoint_ranges
    shape: ranges
    attacks: scans over the ranges kept so far
  - id: narrow_and_wide_ranges
    shape: ranges
    attacks: windows that move from each range to the next
