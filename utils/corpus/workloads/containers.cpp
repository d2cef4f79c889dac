// Sorts, searches and counts with the standard containers and algorithms.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

struct Entry {
  std::string Word;
  unsigned Weight;
};

static std::vector<Entry> makeEntries(std::minstd_rand &Random) {
  std::vector<Entry> Entries;
  for (int I = 0; I < 100000; ++I) {
    std::string Word = "word" + std::to_string(Random() % 20000);
    Entries.push_back({std::move(Word), unsigned(Random() % 1000)});
  }
  return Entries;
}

int main(int, char **Argv) {
  std::minstd_rand Random;
  unsigned long Digest = 0;
  for (int Round = std::atoi(Argv[1]); Round; --Round) {
    std::vector<Entry> Entries = makeEntries(Random);
    std::unordered_map<std::string, unsigned> Totals;
    std::map<unsigned, std::deque<const Entry *>> ByWeight;
    std::sort(Entries.begin(), Entries.end(),
              [](const Entry &A, const Entry &B) { return A.Word < B.Word; });
    for (const Entry &Each : Entries) {
      Totals[Each.Word] += Each.Weight;
      ByWeight[Each.Weight].push_front(&Each);
    }
    std::vector<unsigned> Sums;
    for (const auto &[Weight, Group] : ByWeight)
      for (const Entry *Each : Group)
        Sums.push_back(Totals.at(Each->Word) ^ Weight);
    std::sort(Sums.begin(), Sums.end());
    Digest = std::accumulate(
        Sums.begin(), std::unique(Sums.begin(), Sums.end()), Digest * 31);
  }
  std::printf("%lu\n", Digest);
}
