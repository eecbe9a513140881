// Holds a row against a request's part, term, fabric and query.

#include "api/operations/row_filter.hpp"

#include <algorithm>

#include "evaluate/cabling/labels.hpp"
#include "model/figures/bill.hpp"
#include "model/names.hpp"

namespace railwright {

RowFilter::RowFilter(const Design& design, const RowsRequest& request)
    : design_(&design),
      query_(lower(trim(request.query))),
      by_term_(!request.term.empty()),
      fabric_(request.fabric),
      labelled_(cables_labelled(design, query_)),
      queried_parts_(design.catalog.parts),
      named_(design.devices),
      begun_(design.devices),
      has_part_(design.devices) {
  if (const std::string& number = request.part; !number.empty()) {
    part_ = design.catalog.find_part(number);
    if (!part_)
      refuse(Code::unknown_id, Message("there is no part {part}", as_quoted(number)),
             "Take one from the bill.");
  }
  const auto is_query = [&](const auto& row) {
    return row.name.size() == query_.size() && lower(row.name) == query_;
  };
  is_whole_name_ =
      std::ranges::any_of(design.racks, is_query) || std::ranges::any_of(design.devices, is_query);
  for (const BomLine& line : design.bom) {
    queried_parts_[line.part] = is_in(design.catalog.parts[line.part].number);
    for (const Term& term : line.terms) {
      if (by_term_ && (!part_ || line.part == part_) && term_text(line, term) == request.term)
        purpose_ = term.purpose;
    }
  }
  const std::size_t port = query_.find_last_of(".: ");
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    named_[id] = is_in(device.name) || (device.rack && is_in(design.racks[device.rack].name));
    begun_[id] = port != std::string::npos && lower(device.name).ends_with(query_.substr(0, port));
    has_part_[id] = device.part == part_ && !device.included_in;
  }
  for (const Item& item : design.items) {
    if (item.part == part_ && item.device) has_part_[item.device] = true;
  }
}

bool RowFilter::is_in(const std::string& name) const {
  if (query_.empty()) return true;
  return is_whole_name_ ? lower(name) == query_ : lower(name).find(query_) != std::string::npos;
}

bool RowFilter::is_port(const LinkEnd& end) const {
  return begun_[end.device] &&
         lower(end_name(*design_, end)).find(replace_all(query_, " ", ":")) != std::string::npos;
}

bool RowFilter::operator()(RackId id) const {
  const Rack& rack = design_->racks[id];
  const RackModel& model = design_->catalog.racks[rack.model];
  return (is_in(rack.name) || is_queried(model.part)) &&
         (!part_ || (model.part == part_ && !model.customers));
}

bool RowFilter::operator()(DeviceId id) const {
  const Device& device = design_->devices[id];
  return (named_[id] || is_queried(device.part)) && (!part_ || has_part_[id]) &&
         (!fabric_ || device.fabric == fabric_);
}

bool RowFilter::operator()(CableId id) const {
  const Cable& cable = design_->cables[id];
  const Link& link = design_->links[cable.first_link];
  if (fabric_ && link.fabric != fabric_) return false;
  if (part_ && cable.part != part_ && link.a.module != part_ && link.z.module != part_)
    return false;
  if (by_term_) {
    Purpose own = purpose_of(*design_, cable);
    if (purpose_ && purpose_->kind == TermKind::modules) own.kind = TermKind::modules;
    if (purpose_ != own) return false;
  }
  if (!labelled_.empty()) return std::ranges::binary_search(labelled_, id);
  const auto ends_at = [&](const PerRow<Device, bool>& devices) {
    return devices[cable.head.device] ||
           std::ranges::any_of(design_->legs_of(cable),
                               [&](const Plug& leg) { return devices[leg.device]; });
  };
  if (ends_at(named_) || is_queried(cable.part)) return true;
  return (!design_->origin.cable_labels.empty() || ends_at(begun_) || begun_[link.a.device] ||
          begun_[link.z.device]) &&
         !is_whole_name_ && is_in(cable_label(*design_, id));
}

bool RowFilter::operator()(LinkId id) const {
  const Link& link = design_->links[id];
  return (!fabric_ || link.fabric == fabric_) && !part_ &&
         (named_[link.a.device] || named_[link.z.device] || is_port(link.a) || is_port(link.z));
}

bool RowFilter::operator()(const Item& item) const {
  return (!part_ || item.part == part_) && (!fabric_ || item.fabric == fabric_) &&
         (is_queried(item.part) || (item.device && named_[item.device]));
}

bool RowFilter::operator()(const LinkEnd& end, const Purpose& purpose) const {
  return (!part_ || end.module == part_) && (!fabric_ || purpose.fabric == fabric_) &&
         (!by_term_ || purpose_ == purpose) && (named_[end.device] || is_queried(end.module));
}

}  // namespace railwright
