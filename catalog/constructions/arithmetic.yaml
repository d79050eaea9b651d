constructions:
  - id: repeated_prime
    shape: array
    attacks: trial division of every element
    min_range: 100
  - id: distinct_primes
    shape: array
    attacks: trial division of every element, even with remembered answers
    distinct: true
    min_range: 100
  - id: repeated_most_divisors
    shape: array
    attacks: loops over the divisors of every element
    min_range: 100
  - id: divisor_rich_values
    shape: array
    attacks: loops over the divisors or prime factors of every element
    min_range: 100
  - id: largest_prime
    shape: scalars
    attacks: trial division
    min_range: 100
    priority: {4: 50}
  - id: balanced_semiprime
    shape: scalars
    attacks: Pollard's rho and trial division
    min_range: 100
  - id: most_divisors
    shape: scalars
    attacks: loops over divisors
    min_range: 100
  - id: largest_power_of_two
    shape: scalars
    attacks: repeated division by a prime factor
    min_range: 100
  - id: most_set_bits
    shape: scalars
    attacks: loops over set bits or submasks
    min_range: 7
    traits: [sets_bits]
    priority: {5: 50}
  - id: fibonacci_neighbours
    shape: scalars
    attacks: Euclid's algorithm
    min_range: 100
  - id: maximum_and_one
    shape: scalars
    attacks: repeated subtraction, and counting from one value to another
    min_range: 100
    min_size: 2
