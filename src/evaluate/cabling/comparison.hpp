// The steps of holding captured links against planned ones.

#pragma once

#include <cstdint>
#include <vector>

#include "evaluate/cabling/matching.hpp"
#include "evaluate/cabling/verify.hpp"

namespace railwright {

enum class LinkState : std::uint8_t {
  open,  ///< Not judged: it is in a fabric that was not examined.
  correct,
  degraded,
  miswired,
  missing,
  vague,      ///< Something is plugged in that may be the right thing.
  silent,     ///< The far device would not be heard even if it were there.
  uncovered,  ///< No capture shows either end.
  disputed,   ///< A capture contradicts itself at one of its ports.
};

struct LinkOutcome {
  LinkState state = LinkState::open;
  EndIndex anchor = no_end;  ///< The planned end at which a wire was found.
  EndIndex side = no_end;    ///< That wire's side there.
  double expected_gbps = 0;
};

/// What became of each planned link, and which wires the plan does not account for.
struct Comparison {
  std::vector<LinkOutcome> links;
  std::vector<std::size_t> unplanned;
  std::vector<std::string> fabrics;  ///< Those examined.
  std::vector<Diagnostic> notes;
};

Comparison compare_links(const Matching& matching, const VerifyOptions& options);

/// The state of planned links at which no wire was found: missing only if a capture would show it.
class Coverage {
 public:
  explicit Coverage(const Matching& matching);
  [[nodiscard]] LinkState of_absent(std::size_t link) const;

 private:
  struct Evidence {
    bool seen = false;
    bool swept = false;   ///< An InfiniBand capture lists all its links.
    bool asked = false;   ///< Its LLDP neighbours are all listed.
    bool speaks = false;  ///< It sends LLDP.
    bool is_switch = false;
    bool reachable = false;  ///< A whole sweep would have found it, had it been connected.
  };

  void find_reachable();

  const Matching* m_;
  PerRow<PlanDevice, Evidence> evidence_;
};

/// The punch list, the most harmful first.
std::vector<PunchItem> punch_list(const Matching& matching, const Comparison& comparison);

}  // namespace railwright
