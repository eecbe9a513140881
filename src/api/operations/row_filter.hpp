// Which rows of a design's tables a request wants.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/operations/browse.hpp"

namespace railwright {

/// A query is matched against devices first, so that only their cables' labels are ever formatted.
class RowFilter {
 public:
  RowFilter(const Design& design, const RowsRequest& request);

  [[nodiscard]] PartId part() const { return part_; }

  [[nodiscard]] bool operator()(RackId id) const;
  [[nodiscard]] bool operator()(DeviceId id) const;
  [[nodiscard]] bool operator()(CableId id) const;
  [[nodiscard]] bool operator()(LinkId id) const;
  [[nodiscard]] bool operator()(const Item& item) const;
  /// A module.
  [[nodiscard]] bool operator()(const LinkEnd& end, const Purpose& purpose) const;

 private:
  [[nodiscard]] bool is_in(const std::string& name) const;
  [[nodiscard]] bool is_queried(PartId part) const { return part && queried_parts_[part]; }
  [[nodiscard]] bool is_port(const LinkEnd& end) const;

  const Design* design_;
  std::string query_;
  bool is_whole_name_ = false;  ///< Then "rack100" does not also stand for "rack1000".
  bool by_term_;
  std::optional<Purpose> purpose_;
  std::optional<Fabric> fabric_;
  PartId part_;
  std::vector<CableId> labelled_;
  PerRow<Part, bool> queried_parts_;
  PerRow<Device, bool> named_;  ///< It or its rack has the query in its name.
  PerRow<Device, bool> begun_;  ///< The query may be one of its ports.
  PerRow<Device, bool> has_part_;
};

}  // namespace railwright
