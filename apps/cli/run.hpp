// One run of a command: the context of its operation, and the printing of its result.

#pragma once

#include <optional>
#include <string>

#include "api/context.hpp"
#include "api/operations/result.hpp"
#include "api/save.hpp"
#include "api/source.hpp"
#include "cli/arguments.hpp"
#include "cli/terminal.hpp"

namespace railwright::cli {

class Run {
 public:
  explicit Run(const Arguments& arguments) : arguments_(&arguments) {}

  /// Runs `work` on the context, showing its progress, and returns what it does.
  template <typename Work>
  auto with_progress(const Work& work) {
    const Progress progress(context.control);
    return work(context);
  }

  /// The same for work that writes files: an interrupt lets it clean up.
  template <typename Work>
  auto saving(const Work& work) {
    const InterruptGuard guard(context.control);
    return with_progress(work);
  }

  /// The design of a spec or a pack, with the command line's overrides.
  Design open(const std::string& path);

  [[nodiscard]] Workbook workbook() const;
  void save_pack(const Design& design, const std::string& directory);

  /// Prints a result as JSON or text, and returns its exit status.
  template <typename Result>
  int show(const Result& result, const std::string& all_option = "all") {
    if (arguments_->json) {
      print_json(result.json());
    } else {
      print(result.text({style_for(stdout), arguments_->has(all_option)}));
    }
    return result.status();
  }

  /// Prints a document, with the context's warnings added to its diagnostics.
  void print_json(Json document) const;

  /// Prints the context's warnings on standard error.
  void print_warnings() const;

  Context context{.field_prefix = "--"};

 private:
  const Arguments* arguments_;
};

}  // namespace railwright::cli
