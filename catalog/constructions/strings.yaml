constructions:
  - id: one_letter
    shape: string
    attacks: naive matching, suffix comparison and palindrome expansion
    traits: [short]
    partner: one_letter_then_change
    priority: {1: 50}
    cautious_priority: {1: 50}
  - id: last_letter_only
    shape: string
    attacks: searches through the alphabet, and loops whose length is a digit
    traits: [short]
    partner: one_letter
    priority: {5: 40}
    cautious_priority: {3: 50}
  - id: one_letter_then_change
    shape: string
    attacks: naive matching and period tests, which fail only at the end
  - id: two_runs
    shape: string
    attacks: repeated removal of adjacent pairs, and scans within a run
    priority: {4: 50}
  - id: sorted_runs
    shape: string
    attacks: scans within a run, and searches for a letter that comes late
    min_size: 200
    min_range: 4
    partner: last_letter_only
    priority: {5: 50}
  - id: alternating_letters
    shape: string
    attacks: palindrome expansion, and work for each border or run
    priority: {3: 50}
    cautious_priority: {4: 50}
  - id: cycled_alphabet
    shape: string
    attacks: scans for a repeated letter, and suffix comparison
  - id: random_palindrome
    shape: string
    attacks: palindrome tests that stop at the first mismatch
  - id: fibonacci_word
    shape: string
    attacks: suffix comparison and walks along failure links
  - id: ruler_word
    shape: string
    attacks: suffix comparison and walks along nested borders
  - id: thue_morse_word
    shape: string
    attacks: suffix comparison, with long repeats but no period
  - id: thue_morse_blocks
    shape: string
    attacks: polynomial hashes modulo 2^64
    min_size: 8192
  - id: java_hash_blocks
    shape: string
    attacks: Java's HashMap, when many strings are its keys
