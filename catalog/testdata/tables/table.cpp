// Prints the CPU seconds that unordered_map takes to count the keys on standard input.
#include <cstdio>
#include <ctime>
#include <unordered_map>
#include <vector>

int main() {
    std::vector<long long> keys;
    for (long long key; std::scanf("%lld", &key) == 1;) keys.push_back(key);
    std::clock_t start = std::clock();
    std::unordered_map<long long, int> counts;
    for (long long key : keys) ++counts[key];
    std::printf("%f\n", double(std::clock() - start) / CLOCKS_PER_SEC);
    return counts.empty();
}
