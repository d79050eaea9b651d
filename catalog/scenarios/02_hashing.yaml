scenarios:
  - id: hashing
    description: Counting, grouping or looking up values and strings in hash tables.
    keywords: [hash, hashes, hashing, hash table, dictionary, anagram, anagrams]
    cues: [number of distinct, distinct values, distinct elements, distinct numbers, frequency,
      most frequent, duplicates, number of occurrences, different substrings, distinct substrings,
      concatenation]
    tags: [hashing]
    claims:
      4: [prefix_sum_collisions, few_values, thue_morse_blocks, thue_morse_word]
      5: [distinct_unordered_map_collisions]
    implementations:
      - id: integer_identity_hash
        name: The standard hash tables on integer keys
        class: numerical
        principle: >-
          An integer is its own hash in CPython and libstdc++. Choose keys that agree modulo the
          bucket count of one and lie on a probe path of the other, then repeat the last.
        constructions: [hash_table_collisions, dict_and_set_collisions]
      - id: cpython_dict
        name: CPython's dict and Counter
        class: numerical
        principle: >-
          Occupy the slots that one key probes (i becomes 5i + 1 + perturb modulo the table's size),
          then repeat that key. Hash seeding does not cover integers.
        constructions: [dict_collisions, distinct_dict_collisions]
      - id: cpython_set
        name: CPython's set
        class: numerical
        principle: >-
          Occupy the runs of ten adjacent slots that one key probes, then repeat that key.
        constructions: [set_collisions]
      - id: unordered_map
        name: libstdc++'s unordered_map and unordered_set
        class: numerical
        principle: >-
          Use multiples of a bucket count that the table reaches, such as 20753, 42043, 85229 or
          172933 on g++ 12, and stay within the bound on values.
        constructions: [unordered_map_collisions, distinct_unordered_map_collisions]
      - id: prefix_sum_table
        name: Prefix sums counted in a CPython dict or set
        class: numerical
        principle: >-
          Give the differences between colliding keys, so that the sums collide, and then zeros.
        constructions: [prefix_sum_collisions]
      - id: chained_buckets
        name: Chaining without tree buckets
        class: numerical
        principle: >-
          Use multiples of a large power of two, which share a bucket wherever the low bits choose
          it.
        constructions: [power_of_two_multiples]
      - id: tree_buckets
        name: Java's HashMap on integers
        class: numerical
        principle: >-
          Use multiples of 65537, whose halves cancel. The bucket becomes a tree, so the cost is a
          logarithmic factor.
        constructions: [java_hash_collisions]
      - id: java_string_hash
        name: Java's HashMap on strings
        class: structural
        principle: >-
          Build strings of one length from the blocks Aa and BB. They share a hash code and cost a
          logarithmic factor.
        constructions: [java_hash_blocks]
      - id: rolling_hash_one_modulus
        name: Rolling hash with one modulus
        class: structural
        principle: >-
          Modulo 2^64, a Thue-Morse block and its complement collide for every odd base, so each
          collision has to be checked.
        constructions: [thue_morse_blocks]
      - id: rolling_hash_two_moduli
        name: Rolling hash with two moduli
        class: size_only
        principle: >-
          Collisions cannot be aimed without knowing the bases, so use the longest strings.
      - id: seeded_string_hash
        name: Seeded string hash
        class: size_only
        principle: The seed changes with each run. Use as many long, distinct keys as allowed.
      - id: equal_pairs
        name: Pairs enumerated within each group of equal keys
        class: structural
        principle: Use very few distinct values, so that the groups are huge.
        constructions: [all_equal, two_values, few_values]
      - id: count_each_value
        name: A scan for each distinct value
        class: structural
        principle: Make every value different.
        constructions: [shuffled_distinct, shuffled_consecutive]
      - id: count_each_frequency
        name: A scan for each distinct frequency
        class: structural
        principle: >-
          Use one value once, another twice and so on, which gives the most distinct frequencies.
        constructions: [staircase_frequencies]
