scenarios:
  - id: number_theory
    description: Divisors, primes, greatest common divisors and modular arithmetic.
    keywords: [gcd, lcm, prime, primes, divisor, divisors, coprime, greatest common divisor,
      least common multiple, factorization]
    cues: [divisible, divides, multiple of, remainder, perfect square, mod]
    tags: [number theory]
    claims:
      4: [distinct_primes]
      5: [divisor_rich_values, most_divisors]
    implementations:
      - id: trial_division
        name: Trial division
        class: numerical
        principle: Use the largest primes, or a product of two primes near the square root.
        constructions: [distinct_primes, largest_prime, repeated_prime, balanced_semiprime]
      - id: divisor_loop
        name: A loop over the divisors of each value
        class: numerical
        principle: >-
          Use numbers with the most divisors, such as 83160, 720720, 735134400, 963761198400 or
          897612484786617600.
        constructions: [repeated_most_divisors, most_divisors, divisor_rich_values]
      - id: euclid
        name: Euclid's algorithm
        class: numerical
        principle: Use consecutive Fibonacci numbers, where every quotient is one.
        constructions: [fibonacci_neighbours]
      - id: repeated_subtraction
        name: Euclid's algorithm by subtraction
        class: numerical
        principle: Pair the largest value with one.
        constructions: [maximum_and_one]
      - id: pollard_rho
        name: Pollard's rho
        class: numerical
        principle: Use a product of two primes near the square root.
        constructions: [balanced_semiprime]
      - id: multiples_walk
        name: A walk over the multiples of each value
        class: numerical
        principle: Repeat the smallest value, which has the most multiples.
        constructions: [all_minimal]
      - id: factor_table
        name: Factoring by a table of smallest prime factors
        class: numerical
        principle: Use the largest power of two, which has the most prime factors.
        constructions: [largest_power_of_two]
      - id: sieve
        name: Sieve of Eratosthenes
        class: size_only
        principle: Its cost depends only on the limit, so include the largest value.
