// Goes on from the highest number that a stem has.

#include "design/extension/fresh_names.hpp"

#include <fmt/format.h>

#include "support/scanner.hpp"

namespace railwright {
namespace {

std::size_t stem_length(const std::string& name) {
  return name.find_last_not_of("0123456789") + 1;
}

}  // namespace

FreshNames::FreshNames(const Design& design) {
  for (const Device& device : design.devices) note(device.name);
  for (const Rack& rack : design.racks) note(rack.name);
  for (const Hall& hall : design.halls) {
    for (const FloorPosition& position : hall.floor) note(position.rack);
  }
}

void FreshNames::note(const std::string& name) {
  taken_.insert(lower(name));
  Count& highest = highest_[lower(name.substr(0, stem_length(name)))];
  highest = std::max(highest, whole_of(name.substr(stem_length(name))).value_or(0));
}

std::string FreshNames::numbered(const std::string& stem, int digits) {
  return like(fmt::format("{}{:0{}}", stem, ++highest_[lower(stem)], digits));
}

std::string FreshNames::after(const std::string& name) {
  const std::size_t stem = stem_length(name);
  return stem == name.size() ? numbered(name + "-", 4)
                             : numbered(name.substr(0, stem), static_cast<int>(name.size() - stem));
}

std::string FreshNames::like(const std::string& name) {
  std::string fresh =
      unused_name(name, [&](const std::string& own) { return taken_.contains(lower(own)); });
  note(fresh);
  return fresh;
}

}  // namespace railwright
