scenarios:
  - id: string_matching
    description: Searching and comparing substrings, prefixes, suffixes and palindromes.
    keywords: [string, strings, substring, substrings, palindrome, palindromes, palindromic, suffix]
    cues: [lowercase, latin letters, english letters, letters, word, concatenation, alphabet, text]
    tags: [strings, string suffix structures]
    claims:
      4: [one_letter_then_change]
    implementations:
      - id: naive_matching
        name: Naive matching
        class: structural
        principle: >-
          Repeat one letter, perhaps with a change at the end, so that every alignment matches for
          long.
        constructions: [one_letter, one_letter_then_change, two_runs]
      - id: suffix_comparison_sort
        name: Suffix array by comparison sort
        class: structural
        principle: Use a repetitive word, so that suffixes share long prefixes.
        constructions: [one_letter, fibonacci_word, ruler_word, cycled_alphabet, thue_morse_word]
      - id: palindrome_expansion
        name: Palindromes grown from each centre
        class: structural
        principle: Use one letter or two in turn, so that palindromes reach the ends.
        constructions: [one_letter, alternating_letters, sorted_runs]
      - id: palindrome_test
        name: A palindrome test for each query
        class: structural
        principle: Give a palindrome, so that no mismatch ends the test.
        constructions: [random_palindrome]
      - id: rabin_karp
        name: Rabin-Karp
        class: structural
        principle: >-
          Make the pattern occur everywhere, so that every window is verified letter by letter.
        constructions: [one_letter, alternating_letters]
      - id: failure_chain_walk
        name: A walk along the failure links from each position
        class: structural
        principle: Use a word whose prefixes have many borders.
        constructions: [one_letter, alternating_letters, fibonacci_word]
      - id: pair_removal
        name: Adjacent pairs removed until none is left
        class: structural
        principle: >-
          Nest the pairs, as in opening brackets followed by closing ones, so that each pass removes
          one.
        constructions: [two_runs]
      - id: alphabet_search
        name: A search through the alphabet for each letter
        class: numerical
        principle: Use only the last letter.
        constructions: [last_letter_only]
      - id: kmp
        name: Knuth-Morris-Pratt
        class: size_only
        principle: It makes at most two comparisons a letter, so use the longest text.
      - id: z_algorithm
        name: Z-algorithm
        class: size_only
        principle: It is linear for every string, so use the longest.
