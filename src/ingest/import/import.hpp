// Makes a model from a survey. Each step below adds to the model what the one before left open.

#pragma once

#include <functional>

#include "ingest/import/survey.hpp"
#include "model/design.hpp"

namespace railwright {

/// The speed of a link between unknown hardware, where no source gives one.
constexpr int assumed_gbps = 100;

/// What the user knows and the sources do not say.
struct ImportHints {
  EntryId platform;
  EntryId switch_model;
  Fabric fabric = Fabric::compute;  ///< The purpose of the largest network.
  std::optional<Protocol> protocol;
  std::optional<double> gbps;
  /// Gives a platform its usual adapters.
  std::function<ModelId(Catalog&, EntryId platform, Protocol)> fit_platform;
};

/// Fills a model that has a catalog, one hall and requirements. A device and a link have the same
/// index there as in the survey. The ratings and the bill are still to be counted.
void import_survey(Design& design, Survey& survey, const ImportHints& hints);

/// Adds the devices and links with no models or ports, and finds tiers, purposes, planes and
/// networks.
void infer_networks(Design& design, Survey& survey, const ImportHints& hints);

/// Gives each switch its model, and each link its ports on switches.
void infer_switches(Design& design, Survey& survey, const ImportHints& hints);

/// The same for hosts, which are sorted into groups of nodes and other equipment.
void infer_hosts(Design& design, Survey& survey, const ImportHints& hints);

/// Stands the devices in the racks that the sources name.
void infer_racks(Design& design, Survey& survey);

/// Finds each network's layout, the rails of its leaves, the units and the scale-up domains.
void infer_units(Design& design, Survey& survey);

/// An end of a link: twice its index, plus one for Z.
struct SurveyEnds {
  explicit SurveyEnds(const Survey& surveyed);

  [[nodiscard]] const WireEnd& seen(std::uint32_t end) const {
    const CapturedLink& wire = survey->topology.links[end / 2];
    return end % 2 == 0 ? wire.a : wire.z;
  }
  static Link& link_at(Design& design, std::uint32_t end) { return design.links[LinkId(end / 2)]; }
  static LinkEnd& end_at(Design& design, std::uint32_t end) {
    return end % 2 == 0 ? link_at(design, end).a : link_at(design, end).z;
  }

  const Survey* survey;
  PerRow<CapturedDevice, std::vector<std::uint32_t>> of;
};

}  // namespace railwright
