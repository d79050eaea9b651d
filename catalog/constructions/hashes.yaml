constructions:
  - id: hash_table_collisions
    shape: array
    attacks: CPython's dict, Counter and set, and libstdc++'s unordered_map, all at once
    min_size: 2000
    min_range: 42000000
    priority: {1: 50}
  - id: dict_and_set_collisions
    shape: array
    attacks: CPython's dict, Counter and set, by blocking the probe path of a repeated key
    min_size: 2000
    min_range: 2048
    priority: {1: 40}
  - id: dict_collisions
    shape: array
    attacks: CPython's dict and Counter, by blocking the probe path of a repeated key
    min_size: 2000
    min_range: 1024
  - id: set_collisions
    shape: array
    attacks: CPython's set, by blocking the probe path of a repeated key
    min_size: 2000
    min_range: 2048
  - id: distinct_dict_collisions
    shape: array
    attacks: CPython's dict, with distinct keys that run into one long probe path
    distinct: true
    min_size: 5000
    min_range: 4096
    traits: [labels]
    priority: {1: 30}
    cautious_priority: {1: 50}
  - id: prefix_sum_collisions
    shape: array
    attacks: CPython's dict, Counter and set when prefix sums are the keys
    min_size: 2000
    min_range: 100
  - id: unordered_map_collisions
    shape: array
    attacks: libstdc++'s unordered_map and unordered_set, with keys of one bucket
    min_size: 2000
    min_range: 50000
  - id: distinct_unordered_map_collisions
    shape: array
    attacks: libstdc++'s unordered_map and unordered_set, with distinct keys in few buckets
    distinct: true
    min_size: 2000
    min_range: 10000000
  - id: power_of_two_multiples
    shape: array
    attacks: hash tables that keep only the low bits of a key
    distinct: true
    min_size: 256
    min_range: 1000000
  - id: java_hash_collisions
    shape: array
    attacks: Java's HashMap, whose one bucket becomes a tree
    min_size: 2000
    min_range: 10000000
