#pragma once

// Railwright's public interface. It needs only the standard library, and later releases keep it.

#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace railwright::api {

/// "0.1.0".
std::string version();

/// Bad input, or a cluster that cannot be built. `what()` is the message that the program prints.
class Error : public std::runtime_error {
 public:
  Error(const std::string& message, int status, std::string json);

  /// The program's exit status: 1 if it cannot be built, 2 for bad input.
  [[nodiscard]] int status() const { return status_; }
  /// The diagnostics, as the program's --json gives them.
  [[nodiscard]] const std::string& json() const { return *json_; }

 private:
  int status_;
  std::shared_ptr<const std::string> json_;
};

struct Totals {
  std::int64_t gpus = 0;
  std::int64_t nodes = 0;
  std::int64_t racks = 0;
  std::int64_t switches = 0;
  std::int64_t modules = 0;
  std::int64_t cables = 0;
  double max_kw = 0;
};

struct Order {
  std::string part;
  std::string category;
  std::string description;
  std::int64_t quantity = 0;  ///< With spares.
  std::string why;
};

/// Files by name, with their bytes.
using Files = std::map<std::string, std::string>;

/// A design that passed its check. It never changes, so copies are cheap and threads may share it.
/// Every function throws Error, and none prints.
class Cluster {
 public:
  /// From a spec's text. The catalog and price files that it names are looked for in `files` only.
  static Cluster from_spec(const std::string& yaml, const Files& files = {});
  /// From a spec on disk, with the files beside it.
  static Cluster from_file(const std::string& path);

  [[nodiscard]] Totals totals() const;
  [[nodiscard]] std::vector<Order> bill() const;

  // The documents that `design`, `analyze` and `simulate` print with --json.
  [[nodiscard]] std::string design_json() const;
  [[nodiscard]] std::string analysis_json() const;
  [[nodiscard]] std::string simulation_json(const std::string& operation, std::int64_t bytes,
                                            const std::vector<std::string>& fail = {}) const;

  /// The files of one format of `railwright export --list`.
  [[nodiscard]] Files exported(const std::string& format) const;
  /// Writes the pack, as `design --out` does.
  void write_pack(const std::string& directory) const;

 private:
  struct State;
  explicit Cluster(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace railwright::api

#pragma GCC visibility pop
