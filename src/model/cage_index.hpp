// A number for each cage of each device.

#pragma once

#include <cstdint>

#include "model/design.hpp"

namespace railwright {

/// Numbers every cage of every device from 0, so that facts about cages can live in flat arrays.
class CageIndex {
 public:
  explicit CageIndex(const Design& design) : devices_(design.devices) {
    for (const DeviceId id : design.devices.ids()) {
      const std::vector<Cage>& cages = design.model_of(id).cages;
      devices_[id] = {cages.data(), size_};
      size_ += static_cast<std::uint32_t>(cages.size());
    }
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  std::uint32_t operator()(const Plug& plug) const {
    return devices_[plug.device].first + plug.cage;
  }
  std::uint32_t operator()(const LinkEnd& end) const { return (*this)(plug_of(end)); }

  /// As Design::cage_of, without a visit to the device's row. The catalog's models must not change.
  [[nodiscard]] const Cage& cage_of(const LinkEnd& end) const {
    return devices_[end.device].cages[end.cage];
  }

 private:
  struct Cages {
    const Cage* cages = nullptr;
    std::uint32_t first = 0;
  };

  PerRow<Device, Cages> devices_;
  std::uint32_t size_ = 0;
};

/// The module in each cage.
inline std::vector<PartId> modules_by_cage(const Design& design, const CageIndex& cages) {
  std::vector<PartId> modules(cages.size());
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (end->module) modules[cages(*end)] = end->module;
    }
  }
  return modules;
}

}  // namespace railwright
