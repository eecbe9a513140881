// The words for each kind of reason. Nothing reads them back.

#include <cmath>

#include <fmt/format.h>

#include "model/reason.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace railwright {

namespace {

using F = ReasonFigure;

std::string terabytes(double size) {
  return (size >= 1000 ? number_text(std::llround(size)) : decimal(size, 2)) + " TB";
}

/// A figure that a reason lacks is 0.
double real(const Reason& reason, F figure) {
  return reason.figures.at(index_of(figure)).value_or(0);
}

Count whole(const Reason& reason, F figure) {
  return std::llround(real(reason, figure));
}

std::string leaves_of(const Reason& reason) {
  return count_text(whole(reason, F::leaves), "leaf", "leaves");
}

std::string group_label(const Reason& reason) {
  return reason.subject.empty() ? "" : reason.subject + ": ";
}

std::string endpoints_text(const Reason& reason) {
  const Count nodes = whole(reason, F::nodes);
  const Count ports = whole(reason, F::ports);
  const Count planes = whole(reason, F::planes);
  return fmt::format("{}{} x {}{} = {} of {}G.", group_label(reason), count_text(nodes, "node"),
                     count_text(ports, "port"),
                     planes > 1 ? " x " + count_text(planes, "plane") : "",
                     count_text(nodes * ports * planes, "endpoint"), whole(reason, F::gbps));
}

std::string units_text(const Reason& reason) {
  constexpr std::array bases{"the even split with the fewest switches", "pinned",
                             "the reference's unit", "one rack"};
  const Count networks = whole(reason, F::networks);
  return fmt::format(
      "{}{} of {} ({}). A leaf serves {} of {}, with ports for {} down and {} up, so {} {}.",
      group_label(reason), count_text(whole(reason, F::units), "unit"),
      count_text(whole(reason, F::unit_nodes), "node"), bases.at(index_of(reason.basis)),
      count_text(whole(reason, F::rails), "rail"), count_text(whole(reason, F::nodes), "node"),
      whole(reason, F::down), whole(reason, F::up),
      networks > 1 ? fmt::format("each of {} networks has", networks) : "there are",
      leaves_of(reason));
}

std::string pool_text(const Reason& reason) {
  return fmt::format("{}{} on {} with {} uplinks each: {}. A host's ports go to different leaves.",
                     count_text(whole(reason, F::ports), "port"),
                     reason.kind == ReasonKind::array_pool ? " of arrays" : "", leaves_of(reason),
                     whole(reason, F::up),
                     reason.basis == ReasonBasis::pin
                         ? "as pinned"
                         : "the fewest switches within " + ratio_text(real(reason, F::ratio)));
}

std::string spines_text(const Reason& reason) {
  const Count up = whole(reason, F::up);
  const Count groups = whole(reason, F::groups);
  const Count multiple = whole(reason, F::multiple);
  std::string basis =
      fmt::format("the smallest divisor of {}, two or more{}, that has enough ports", up,
                  multiple > 1 ? fmt::format(" and a multiple of {}", multiple) : "");
  if (reason.basis == ReasonBasis::pin) basis = "as pinned";
  if (reason.basis == ReasonBasis::reference) basis = "the reference's shape of a group";
  const Count links = whole(reason, F::links);
  const std::string sum =
      links == whole(reason, F::leaves) * up
          ? fmt::format("{} x {} uplinks = {} links", leaves_of(reason), up, number_text(links))
          : fmt::format("{} with at most {} uplinks each have {} links", leaves_of(reason), up,
                        number_text(links));
  return fmt::format("{}{} to {}{}: {}.", group_label(reason), sum,
                     count_text(whole(reason, F::spines), "spine"),
                     groups > 0 ? fmt::format(", in groups of {}", groups) : "", basis);
}

std::string management_text(const Reason& reason) {
  const Count built_in = whole(reason, F::built_in);
  return fmt::format(
      "Every management port, PDUs and switches included, in floor order at {} to a leaf: {}{}.",
      whole(reason, F::down), leaves_of(reason),
      built_in > 0 ? fmt::format(", beside the {} that come in the racks", number_text(built_in))
                   : "");
}

std::string stated_text(const Reason& reason) {
  for (const auto& [figure, unit] :
       {std::pair(F::read_gb_s, "GB/s read"), std::pair(F::write_gb_s, "GB/s write"),
        std::pair(F::capacity_tb, "TB")}) {
    if (reason.figures.at(index_of(figure)))
      return fmt::format("the stated {} {}", decimal(real(reason, figure), 1), unit);
  }
  return "the stated need";
}

}  // namespace

RAILWRIGHT_NAMES(ReasonKind, "endpoints", "units", "pool", "array_pool", "spines", "cores",
                 "one_switch", "management_ports", "shared_spines", "present_phase", "pair",
                 "rides", "other_hosts", "border", "campus", "level", "stated_need",
                 "cached_dataset", "dataset", "streamed_dataset", "dataset_copy", "old_dataset",
                 "latest_checkpoints", "shared_checkpoints", "recent_checkpoints",
                 "old_checkpoints", "home_directories", "words")

RAILWRIGHT_NAMES(ReasonBasis, "rule", "pin", "reference", "rack")

RAILWRIGHT_NAMES(ReasonFigure, "nodes", "installed", "gpus", "ports", "planes", "gbps", "units",
                 "unit_nodes", "rails", "networks", "leaves", "built_in", "down", "up", "groups",
                 "spines", "cores", "multiple", "links", "ratio", "checkpoints", "capacity_tb",
                 "read_gb_s", "write_gb_s", "seconds")

std::string reason_text(const Reason& reason) {
  const std::string size = terabytes(real(reason, F::capacity_tb));
  const std::string checkpoints = count_text(whole(reason, F::checkpoints), "checkpoint");
  const std::string shared = ", which other systems share or which must outlive an array";
  switch (reason.kind) {
    case ReasonKind::endpoints:
      return endpoints_text(reason);
    case ReasonKind::units:
      return units_text(reason);
    case ReasonKind::pool:
    case ReasonKind::array_pool:
      return pool_text(reason);
    case ReasonKind::spines:
      return spines_text(reason);
    case ReasonKind::cores:
      return fmt::format(
          "The i-th spines of all groups send {0} uplinks each to {1}: the smallest divisor of {0} "
          "that has enough ports.{2}",
          whole(reason, F::up), count_text(whole(reason, F::cores), "core"),
          whole(reason, F::groups) > 1
              ? fmt::format(" {} such sets make {} cores.", whole(reason, F::groups),
                            number_text(whole(reason, F::groups) * whole(reason, F::cores)))
              : "");
    case ReasonKind::campus:
      return fmt::format(
          "Each of the {} has spines of its own, so only links to cores run between them.",
          count_text(whole(reason, F::groups), "building"));
    case ReasonKind::one_switch:
      return group_label(reason) +
             "One switch holds every endpoint of its network, so there are no spines.";
    case ReasonKind::pair:
      return fmt::format(
          "{}A pair of switches{} holds the {}, so there are no spines. {} join them.",
          group_label(reason), whole(reason, F::networks) > 1 ? " in each network" : "",
          count_text(whole(reason, F::ports), "host link"),
          count_text(whole(reason, F::links), "peer link"));
    case ReasonKind::rides:
      return fmt::format("It rides on the {} switches, and has none of its own.", reason.subject);
    case ReasonKind::other_hosts:
      return fmt::format("Hosts' other ports, {} in all, take free ports of the leaves{}.",
                         number_text(whole(reason, F::ports)),
                         whole(reason, F::leaves) > 0 ? ", and add " + leaves_of(reason) : "");
    case ReasonKind::border:
      return fmt::format("The customer's {} are on {} at the border, with {} in all.",
                         count_text(whole(reason, F::ports), "link"), leaves_of(reason),
                         count_text(whole(reason, F::links), "uplink"));
    case ReasonKind::management_ports:
      return management_text(reason);
    case ReasonKind::shared_spines:
      return fmt::format("Each has {} to the in-band {}, as a segment of its own.",
                         count_text(whole(reason, F::up), "uplink"),
                         whole(reason, F::spines) > 0 ? "spines" : "switches");
    case ReasonKind::present_phase:
      return fmt::format(
          "The network is shaped for the {} that are laid out. These counts are of what the "
          "present {} need.",
          count_text(whole(reason, F::nodes), "node"), number_text(whole(reason, F::installed)));
    case ReasonKind::level:
      return fmt::format("level {}: {} x {} GPUs, at {} GB/s read and {} GB/s write each",
                         reason.subject, decimal(real(reason, F::units), 2), whole(reason, F::gpus),
                         real(reason, F::read_gb_s), real(reason, F::write_gb_s));
    case ReasonKind::stated_need:
      return stated_text(reason);
    case ReasonKind::cached_dataset:
      return fmt::format(
          "each node caches {} of the dataset, which serves every pass after the first", size);
    case ReasonKind::dataset:
      return "the dataset's " + size;
    case ReasonKind::streamed_dataset:
      return fmt::format("the dataset's {}, too large to cache, read at {} GB/s", size,
                         decimal(real(reason, F::read_gb_s), 1));
    case ReasonKind::dataset_copy:
      return "a copy of the dataset" + shared;
    case ReasonKind::old_dataset:
      return "the dataset, which is kept for over 90 days";
    case ReasonKind::latest_checkpoints:
      return fmt::format("the latest {} checkpoints of {}, each written, or read back, in {} s",
                         number_text(whole(reason, F::checkpoints)), size,
                         decimal(real(reason, F::seconds), 0));
    case ReasonKind::shared_checkpoints:
      return checkpoints + shared;
    case ReasonKind::recent_checkpoints:
      return checkpoints + " between a day and 90 days old";
    case ReasonKind::old_checkpoints:
      return checkpoints + " over 90 days old";
    case ReasonKind::home_directories:
      return "home directories, on the in-band fabric";
    case ReasonKind::words:
      break;
  }
  return reason.subject;
}

std::vector<std::string> reason_texts(const std::vector<Reason>& reasons) {
  std::vector<std::string> texts;
  texts.reserve(reasons.size());
  for (const Reason& reason : reasons) texts.push_back(reason_text(reason));
  return texts;
}

}  // namespace railwright
