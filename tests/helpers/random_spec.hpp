#pragma once

#include <random>
#include <string>
#include <vector>

namespace railwright::test {

/// Makes varied specs. A seed gives the same ones on every machine.
class SpecDice {
 public:
  explicit SpecDice(unsigned seed) : engine_(seed) {}

  int between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
  }
  std::string one_of(const std::vector<std::string>& options) {
    return options[static_cast<std::size_t>(between(0, static_cast<int>(options.size()) - 1))];
  }

  /// Every key but the size, one to a line.
  std::string options();

  /// A whole spec of one to three groups, with networks shared or absent. It asks for nothing that
  /// the manual rules out, so it must be built.
  std::string cluster();

  /// Two to four unlike halls in up to three buildings, with room for any cluster().
  std::string site();

 private:
  void sometimes(int percent, const std::string& key, const std::vector<std::string>& values);

  std::mt19937 engine_;
  std::string yaml_;
};

/// RAILWRIGHT_SEED moves every seed on, for a longer hunt.
unsigned moved_seed(unsigned seed);

}  // namespace railwright::test
