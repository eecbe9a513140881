#pragma once

// Railwright's public interface. It needs only the standard library, and later releases keep it.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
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

/// The options of the command that does the same, without their dashes: {{"op", "alltoall"}}. One
/// may be repeated where the command allows that. A flag takes any value. An option that the
/// operation does not have is an Error.
using Options = std::vector<std::pair<std::string, std::string>>;

/// What an operation found. A failed check is a Result, not an Error.
struct Result {
  int status = 0;    ///< The command's exit status: 0 passed, 1 failed, 3 too little evidence.
  std::string json;  ///< What the command prints with --json.
  std::string text;  ///< What it prints for people.
  Files files;       ///< What it can also write, such as a punch list.
};

/// Lets another thread watch and stop the operations that it is given to. Copies share one state.
class Monitor {
 public:
  Monitor();

  /// Each of them soon throws Error, with the code INTERRUPTED, and has written nothing.
  void stop() const;
  /// The last stage that began, such as "cabling" or "building 12 of 40".
  [[nodiscard]] std::string stage() const;

 private:
  friend class Invocation;
  struct State;
  std::shared_ptr<State> state_;
};

/// A column of a table. One whose cells are all numbers or empty has `numbers`, and any other has
/// `texts`.
struct Column {
  std::string name;
  std::vector<std::string> texts;
  std::vector<double> numbers;  ///< NaN for an empty cell.
  bool is_whole = true;         ///< Its numbers count or number things, and measure nothing.
};

struct Change;
struct Source;

/// A cluster that was designed, imported or read from a pack. It never changes, so copies are cheap
/// and threads may share it. Every function throws Error, and none prints.
class Cluster {
 public:
  /// From a spec's text. The catalog and price files that it names are looked for in `files` only.
  static Cluster from_spec(const std::string& yaml, const Files& files = {});
  /// From a spec on disk, with the files beside it.
  static Cluster from_file(const std::string& path);

  /// From any source. The options platform, gpus, nodes, racks and set override its spec.
  static Cluster open(const Source& source, const Options& options = {},
                      const Monitor& monitor = {});
  /// From the captures and tables that the option `files` names, as `import` does.
  static Cluster imported(const Options& options, const Monitor& monitor = {});

  /// What is wrong with the pack that it was read from, such as an edit that breaks a design rule.
  /// Empty if nothing is. Every Result has the same among its diagnostics.
  [[nodiscard]] std::string warnings() const;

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

  /// A table of the pack, by its file's name without .csv.
  [[nodiscard]] std::vector<Column> table(const std::string& name,
                                          const Monitor& monitor = {}) const;

  // Each does what the command of its name does. What that takes as operands are options here.
  [[nodiscard]] Result design(const Options& options = {}, const Monitor& monitor = {}) const;
  /// Takes `thing`.
  [[nodiscard]] Result explain(const Options& options, const Monitor& monitor = {}) const;
  [[nodiscard]] Result analyze(const Options& options = {}, const Monitor& monitor = {}) const;
  [[nodiscard]] Result simulate(const Options& options = {}, const Monitor& monitor = {}) const;
  [[nodiscard]] Result train(const Options& options = {}, const Monitor& monitor = {}) const;
  [[nodiscard]] Result verify(const Options& options, const Monitor& monitor = {}) const;
  /// Takes `quote`.
  [[nodiscard]] Result audit(const Options& options, const Monitor& monitor = {}) const;
  /// Takes `logs`.
  [[nodiscard]] Result accept(const Options& options, const Monitor& monitor = {}) const;
  /// The work that turns this cluster into `after`.
  [[nodiscard]] Result diff(const Cluster& after) const;
  [[nodiscard]] Change extend(const Options& options, const Monitor& monitor = {}) const;
  [[nodiscard]] Change rename(const Options& options, const Monitor& monitor = {}) const;
  [[nodiscard]] Change revise(const Options& options, const Monitor& monitor = {}) const;
  /// As `export`. With `out` the files are also written there.
  [[nodiscard]] Result export_files(const Options& options, const Monitor& monitor = {}) const;
  /// Writes the pack into `out`. Takes `no-workbook`. The result names any files set aside.
  [[nodiscard]] Result save(const Options& options, const Monitor& monitor = {}) const;

 private:
  friend class Invocation;
  struct State;
  explicit Cluster(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

/// A changed cluster, and the work that makes it from the one that was asked, which stays as it is.
struct Change {
  Cluster cluster;
  Result work;
};

/// Where a design comes from. With nothing set, options give the whole spec.
struct Source {
  std::string path;  ///< A spec's file or a pack's directory.
  std::optional<std::string>
      spec;  ///< A spec's text. Files that it names are looked for beside `path`.
  std::optional<Cluster> cluster;  ///< Taken as its pack would be.
  std::string name;                ///< What a comparison calls it.
};

// The commands that need no cluster first.
Result check(const std::string& pack, const Monitor& monitor = {});
Result compare(const std::vector<Source>& sources, const Options& options = {},
               const Monitor& monitor = {});
Result explore(const Source& source, const Options& options = {}, const Monitor& monitor = {});
/// Takes `files`.
Result inspect(const Options& options, const Monitor& monitor = {});
/// Against the cut sheets that `plan` names.
Result verify(const Options& options, const Monitor& monitor = {});
/// Takes `entry`.
Result catalog(const Options& options = {}, const Monitor& monitor = {});

}  // namespace railwright::api

#pragma GCC visibility pop
