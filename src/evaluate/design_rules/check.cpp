// Runs the design rules side by side, and reports their findings in the order of the list.

#include "evaluate/design_rules/check.hpp"

#include <algorithm>
#include <array>

#include "evaluate/design_rules/findings.hpp"
#include "support/parallel.hpp"

namespace railwright {

void check_design(const Design& design, Diagnostics& diagnostics, const Control& control) {
  constexpr std::array rules{check_racks,   check_power,    check_cords,     check_ports,
                             check_media,   check_channels, check_lengths,   check_networks,
                             check_uplinks, check_rails,    check_numbering, check_bill,
                             check_backups, check_dressing, check_campus,    check_tenants};
  // These hold several bytes for every cage or cord, and so run one after another, as the first
  // job.
  constexpr std::array large{check_media, check_ports, check_cords};
  constexpr std::size_t max_threads = 4;
  const CageIndex cages(design);
  std::vector findings(rules.size(), Findings(design, cages, diagnostics));
  in_parallel(
      rules.size() + 1,
      [&](std::size_t job) {
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
          if (job != (std::ranges::count(large, rules.at(rule)) > 0 ? 0 : rule + 1)) continue;
          control.poll();
          rules.at(rule)(findings[rule]);
        }
      },
      threads_for(design.links.size(), max_threads));
  for (const Findings& of_one_rule : findings) {
    for (const Diagnostic& finding : of_one_rule.all()) diagnostics.merge(finding);
  }
}

}  // namespace railwright
