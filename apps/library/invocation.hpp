// One call of the public interface: its options, its context, and the form of its result.

#pragma once

#include <mutex>

#include "api/operations/result.hpp"
#include "options/requests.hpp"
#include "railwright/railwright.hpp"

namespace railwright::api {

struct Cluster::State {
  Design design;
  std::vector<Diagnostic> warnings;  ///< From opening its pack.
};

struct Monitor::State {
  std::stop_source stop;
  std::mutex mutex;
  std::string stage;
};

class Invocation {
 public:
  /// Runs `work` on a new one, and turns what ends it into the public error.
  template <typename Work>
  static auto run(const Options& options, const Monitor& monitor, const Work& work) {
    try {
      // NOLINTNEXTLINE(misc-const-correctness): some work changes it, and some does not.
      Invocation invocation(options, monitor);
      return work(invocation);
    } catch (const Refusal& refusal) {
      fail(refusal.diagnostics());
    } catch (const Stopped& stopped) {
      fail({{Code::interrupted, Message("{}", stopped.what()), "Nothing was written."}});
    }
  }

  /// The context, once every option has been read. Refuses an option that was not.
  Context& ready() {
    given.require_all_used();
    return context;
  }

  /// A cluster's design. Its warnings become this call's.
  const Design& design_of(const Cluster& cluster);
  /// With the overrides that were gathered.
  DesignSource source_of(const Source& source);
  /// The cluster keeps this call's warnings.
  [[nodiscard]] Cluster cluster_of(Design design) const;

  template <typename Found>
  [[nodiscard]] Result result_of(const Found& found, const std::vector<OutputFile>& files = {},
                                 bool all = false) const {
    return result_of(found.status(), found.json(), found.text({.all = all || given.has("all")}),
                     files);
  }
  [[nodiscard]] Result result_of(int status, Json document, const std::string& text,
                                 const std::vector<OutputFile>& files = {}) const;

  NamedOptions given;
  Context context;

 private:
  Invocation(const Options& options, const Monitor& monitor);
  [[noreturn]] static void fail(const std::vector<Diagnostic>& diagnostics);

  int packs_ = 0;
};

}  // namespace railwright::api
