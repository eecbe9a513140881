// What a cluster is held to, beside the limits of its halls.

#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "model/catalog/hardware.hpp"
#include "model/operations.hpp"

namespace railwright {

enum class MediaPolicy : std::uint8_t { any, optical, multimode, single_mode, copper_in_rack };
template <>
const std::vector<std::string>& names_of<MediaPolicy>();

struct FabricRules {
  std::optional<double> max_oversubscription;
  MediaPolicy media = MediaPolicy::any;
};

struct CablingRules {
  double slack_percent = 0;
  Millimetres service_loop = 0;
  double connector_loss_db = 0;            ///< Of a mated pair at a panel.
  std::optional<Millimetres> host_length;  ///< Set where all such cables have one length.
  std::optional<Millimetres> uplink_length;
  Millimetres edge_length = 0;  ///< To the customer's own devices.
};

struct Requirements {
  Id<Reference> reference;             ///< Unset if the cluster follows none that is known.
  std::array<FabricRules, 4> fabrics;  ///< By Fabric.
  CablingRules cabling;
  std::map<Category, double> spares_percent;
  std::vector<Id<Licence>> licences;
  Id<Level> storage_level;
  Operations operations;

  [[nodiscard]] const FabricRules& of(Fabric fabric) const { return fabrics.at(index_of(fabric)); }
  [[nodiscard]] double spares_of(Category category) const {
    const auto found = spares_percent.find(category);
    return found != spares_percent.end() ? found->second : 0;
  }
  [[nodiscard]] Count spares_for(Category category, Count installed) const {
    return ceil_of(static_cast<double>(installed) * spares_of(category) / 100);
  }
};

}  // namespace railwright
