// The choices for a full fabric as text and JSON.

#include "emit/results/growth_choices.hpp"

#include <fmt/format.h>

#include "emit/document/json.hpp"
#include "emit/document/terminal.hpp"

namespace railwright {

std::string growth_choices_text(const std::vector<GrowthChoice>& choices, const Style& style) {
  DataTable table({"--when-full", ">New switches", ">New racks", ">New cables", ">Cables disturbed",
                   ">Ratio", choices.front().cost.empty() ? "" : "Cost"});
  std::string obstacles;
  for (const GrowthChoice& choice : choices) {
    if (!choice.obstacle.empty()) {
      obstacles +=
          wrapped("", fmt::format("{} cannot be done: {}.", choice.name, choice.obstacle), 2, 0);
      continue;
    }
    table.add({choice.name + (choice.chosen ? " (chosen)" : ""), number_text(choice.switches),
               number_text(choice.racks), number_text(choice.new_cables),
               number_text(choice.disturbed_cables), ratio_text(choice.oversubscription),
               choice.cost});
  }
  return style.paint(Colour::bold, "The compute fabric is full. The choices") + "\n" +
         table.text(style) + obstacles +
         "separate: a second fabric, which shares storage and management. No job spans both.\n"
         "ratio: one fabric, with fewer uplinks for each leaf.\n"
         "restripe: one fabric at its present ratio, with uplinks moved to new spines.\n";
}

Json growth_choices_json(const std::vector<GrowthChoice>& choices) {
  Json all = Json::array();
  for (const GrowthChoice& choice : choices) {
    Json one{
        {"choice", choice.name}, {"chosen", choice.chosen}, {"possible", choice.obstacle.empty()}};
    if (choice.obstacle.empty()) {
      one.update({{"new_switches", choice.switches},
                  {"new_racks", choice.racks},
                  {"new_cables", choice.new_cables},
                  {"disturbed_cables", choice.disturbed_cables},
                  {"oversubscription", choice.oversubscription}});
    } else {
      one["obstacle"] = choice.obstacle;
    }
    if (!choice.cost.empty()) one["cost"] = choice.cost;
    all.push_back(std::move(one));
  }
  return all;
}

}  // namespace railwright
