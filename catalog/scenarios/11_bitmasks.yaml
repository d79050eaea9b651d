scenarios:
  - id: bitmasks
    description: Bitwise operations, and subsets held as masks.
    keywords: [xor, bitwise, bitmask, bitmasks, bits, exclusive or, binary representation]
    cues: [oplus, power of two, powers of two, binary notation]
    tags: [bitmasks]
    claims:
      4: [one_bit_cleared]
      5: [powers_of_two, most_set_bits]
    implementations:
      - id: submask_enumeration
        name: Submask enumeration
        class: numerical
        principle: Set as many bits as the bound allows. Each one doubles the submasks.
        constructions: [all_bits_set, most_set_bits, one_bit_cleared]
      - id: set_bit_loop
        name: A loop over the set bits
        class: numerical
        principle: Use values of the form 2^k - 1.
        constructions: [all_bits_set, one_bit_cleared]
      - id: running_or_set
        name: The set of ORs of the subarrays that end at each position
        class: numerical
        principle: Cycle through the single bits, so that each step back changes the result.
        constructions: [powers_of_two]
      - id: running_and_set
        name: The set of ANDs of the subarrays that end at each position
        class: numerical
        principle: Clear a different bit in each value.
        constructions: [one_bit_cleared]
      - id: held_karp
        name: Held-Karp
        class: size_only
        principle: It visits every subset. Use the most vertices and allow every transition.
