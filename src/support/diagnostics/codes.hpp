// Every diagnostic code, with its severity and meaning.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace railwright {

enum class Severity : std::uint8_t { note, warning, error };

/// Whether an error lies in what was typed (exit status 2) or in what was asked for (status 1).
enum class Cause : std::uint8_t { input, design };

// A diagnostic is declared once: identifier, stable code, usual severity, cause, meaning.
// clang-format off
#define RAILWRIGHT_CODES(X) \
  X(usage, "USAGE", error, input, "The command line is not one that the command takes.") \
  X(file_unreadable, "FILE_UNREADABLE", error, input, "A file is missing, unreadable or not text.") \
  X(bad_syntax, "BAD_SYNTAX", error, input, "A YAML, JSON or CSV file is malformed.") \
  X(limit_exceeded, "LIMIT_EXCEEDED", error, input, "The input is past a stated limit of size, nesting or aliases.") \
  X(unknown_key, "UNKNOWN_KEY", error, input, "A key is not part of the format.") \
  X(duplicate_key, "DUPLICATE_KEY", error, input, "A key, or an ordering number in the catalog, is given twice.") \
  X(missing_key, "MISSING_KEY", error, input, "A required key or column is absent.") \
  X(conflicting_keys, "CONFLICTING_KEYS", error, input, "Two keys ask for different things.") \
  X(bad_value, "BAD_VALUE", error, input, "A value has the wrong type, unit or range, or is ambiguous.") \
  X(unknown_id, "UNKNOWN_ID", error, input, "A name matches nothing in the catalog or the design.") \
  X(unsupported_format, "UNSUPPORTED_FORMAT", error, input, "A file states a format version that this release does not read.") \
  X(output_failed, "OUTPUT_FAILED", error, input, "The pack could not be written. What was there is unchanged.") \
  X(interrupted, "INTERRUPTED", error, design, "The run was stopped before it finished. What was there is unchanged.") \
  X(internal_error, "INTERNAL_ERROR", error, design, "The engine ran out of memory or met a fault of its own.") \
  X(protocol_mismatch, "PROTOCOL_MISMATCH", error, design, "An adapter, switch, module or cable does not speak its fabric's protocol.") \
  X(no_medium, "NO_MEDIUM", error, design, "No cable or pair of modules in the catalog fits both ends of a link.") \
  X(out_of_reach, "OUT_OF_REACH", error, design, "A run is longer than any medium that fits it can reach.") \
  X(ports_exceeded, "PORTS_EXCEEDED", error, design, "The pins or the ratio need ports that the switch does not have.") \
  X(fabric_too_large, "FABRIC_TOO_LARGE", error, design, "The endpoints are more than the allowed tiers of this switch hold.") \
  X(lid_limit, "LID_LIMIT", error, design, "An InfiniBand subnet needs more than its 49,151 unicast addresses.") \
  X(planes_unsupported, "PLANES_UNSUPPORTED", error, design, "The node's adapters cannot divide their port among that many planes.") \
  X(manager_unavailable, "MANAGER_UNAVAILABLE", error, design, "The chosen subnet manager has no port to attach to or cannot run here.") \
  X(rack_limit, "RACK_LIMIT", error, design, "One device alone is over a rack's limit of power, space or weight.") \
  X(no_busbar, "NO_BUSBAR", error, design, "A DC device has no busbar to draw from.") \
  X(cooling_mismatch, "COOLING_MISMATCH", error, design, "A liquid-cooled platform or switch is in an air-only hall. As a warning, a rack is on a CDU that is full or in another hall.") \
  X(floor_full, "FLOOR_FULL", error, design, "The site has too few rack positions.") \
  X(no_route, "NO_ROUTE", error, design, "No route reaches a hall.") \
  X(route_full, "ROUTE_FULL", error, design, "The links between halls need more fibres than a route has. A warning if only the unused fibres of their trunks are too many.") \
  X(hall_limit, "HALL_LIMIT", error, design, "A hall is over its limit of power or weight.") \
  X(loss_budget, "LOSS_BUDGET", error, design, "A channel's fibre and connectors lose more light than its modules allow.") \
  X(no_headroom, "NO_HEADROOM", error, design, "An installed pack cannot be extended that far without recabling.") \
  X(uneven_striping, "UNEVEN_STRIPING", warning, design, "Uplinks do not divide evenly over the tier above, so some paths are narrower and OpenSM's fat-tree routing refuses the fabric.") \
  X(unequal_groups, "UNEQUAL_GROUPS", warning, design, "Spine groups hold different numbers of leaves. OpenSM's fat-tree routing then needs a list of root switches.") \
  X(excess_spines, "EXCESS_SPINES", warning, design, "More spines are pinned than the uplinks need.") \
  X(excess_tiers, "EXCESS_TIERS", warning, design, "More tiers are pinned than the endpoints need.") \
  X(excess_switches, "EXCESS_SWITCHES", warning, design, "A pin or a reference buys many more switches than the general rules would.") \
  X(excess_adapters, "EXCESS_ADAPTERS", warning, design, "The chosen adapter has too few ports, so a node needs more cards than its platform states.") \
  X(ports_unused, "PORTS_UNUSED", warning, design, "No host can use most of a leaf's ports, so more leaves are bought.") \
  X(host_unmanaged, "HOST_UNMANAGED", warning, design, "A platform has no management port, or no in-band port.") \
  X(coolant_needed, "COOLANT_NEEDED", warning, design, "Liquid-cooled switches stand in racks that no CDU on the bill serves.") \
  X(single_spine, "SINGLE_SPINE", warning, design, "One spine joins all leaves, so its failure splits the fabric.") \
  X(ratio_exceeded, "RATIO_EXCEEDED", warning, design, "Pinned ports give a higher oversubscription than the ceiling.") \
  X(port_below_speed, "PORT_BELOW_SPEED", warning, design, "Compute ports run slower than the adapter can.") \
  X(manager_on_hosts, "MANAGER_ON_HOSTS", warning, design, "No port is free for UFM, so the subnet manager runs on hosts.") \
  X(embedded_manager, "EMBEDDED_MANAGER", warning, design, "A switch's own subnet manager lacks adaptive routing, SHARP and congestion control.") \
  X(feed_loss, "FEED_LOSS", warning, design, "A rack does not ride through the loss of one feed. An error when it has fewer feeds than the spec gives it.") \
  X(cord_overload, "CORD_OVERLOAD", error, design, "A power cord carries more than its rating, with every feed up or with one lost. A warning in a pack.") \
  X(pdu_overload, "PDU_OVERLOAD", warning, design, "With a feed lost, devices that do not ride through it would overload a PDU if they kept drawing their maximum.") \
  X(backups_together, "BACKUPS_TOGETHER", warning, design, "Devices that back one another up stand in one rack.") \
  X(rack_crowded, "RACK_CROWDED", warning, design, "More data cables end in a rack than its hall allows.") \
  X(rack_narrow, "RACK_NARROW", warning, design, "A cabinet under 700 mm wide holds over half of the cable ends that its hall allows.") \
  X(cables_unmanaged, "CABLES_UNMANAGED", warning, design, "A rack with many cables has no cable manager.") \
  X(roles_mixed, "ROLES_MIXED", warning, design, "Storage or servers stand in a rack that is crowded with the cables of switches.") \
  X(airflow_reversed, "AIRFLOW_REVERSED", warning, design, "A switch is mounted so that it draws air from the hot aisle.") \
  X(bank_overload, "BANK_OVERLOAD", warning, design, "A bank of a PDU carries more than its breaker, with every feed up or with one lost. An error in a new design.") \
  X(host_leaves_hall, "HOST_LEAVES_HALL", warning, design, "A host is cabled to a switch in another hall.") \
  X(building_crossing, "BUILDING_CROSSING", warning, design, "A link between buildings is a leaf's, or is not in a single-mode trunk.") \
  X(floor_ambiguous, "FLOOR_AMBIGUOUS", warning, input, "A cell of the floor table could be read in two ways, or a column that is not read could say what is in use.") \
  X(no_spare_cdu, "NO_SPARE_CDU", warning, design, "A hall cannot cool its racks when one CDU is lost.") \
  X(feed_mismatch, "FEED_MISMATCH", warning, design, "A PDU is made for another voltage, current or number of phases than the site's feeds have.") \
  X(tray_overfull, "TRAY_OVERFULL", warning, design, "Cables fill more than half of a tray.") \
  X(splitter_spread, "SPLITTER_SPREAD", note, design, "A splitter has legs to the customer's equipment and to the cluster's own, which stand far apart.") \
  X(cable_too_short, "CABLE_TOO_SHORT", warning, design, "A cable is shorter than its route. An error unless the spec fixes that length.") \
  X(part_not_used, "PART_NOT_USED", warning, design, "A preferred part fits no link of its fabric.") \
  X(media_policy_waived, "MEDIA_POLICY_WAIVED", warning, design, "No medium within the media policy fits a link, so another is used.") \
  X(nfs_bottleneck, "NFS_BOTTLENECK", warning, design, "NFS alone feeds a large training cluster.") \
  X(storage_short, "STORAGE_SHORT", warning, design, "Storage gives less throughput or capacity than is needed.") \
  X(node_storage_slow, "NODE_STORAGE_SLOW", warning, design, "One node cannot exceed the storage throughput that its platform calls for.") \
  X(frames_outside, "FRAMES_OUTSIDE", note, design, "A hall has no positions left for its fibre frames, so they need a room beside it.") \
  X(racks_standing, "RACKS_STANDING", note, design, "The design uses cabinets that stand already, and adds its own PDUs to them.") \
  X(size_rounded, "SIZE_ROUNDED", note, design, "The size was rounded up to whole nodes or racks.") \
  X(partial_unit, "PARTIAL_UNIT", note, design, "The last unit is part-filled and keeps all its leaves and uplinks.") \
  X(bought_early, "BOUGHT_EARLY", note, design, "Switches are installed now for the sake of the final size.") \
  X(beyond_reference, "BEYOND_REFERENCE", note, design, "The reference architecture does not cover this design, so the general rules apply.") \
  X(airflow_differs, "AIRFLOW_DIFFERS", note, design, "A switch has no ordering number for the wanted airflow.") \
  X(generic_part, "GENERIC_PART", note, design, "The bill has media or shuffles for which the catalog knows no ordering number.") \
  X(part_caution, "PART_CAUTION", warning, design, "The catalog has a caution about a part on the bill.") \
  X(end_of_sale, "END_OF_SALE", note, design, "A part is reported as withdrawn from sale.") \
  X(unconfirmed_fact, "UNCONFIRMED_FACT", note, design, "The design rests on catalog facts for which no source was found.") \
  X(unknown_rating, "UNKNOWN_RATING", note, design, "A total leaves out or estimates a rating that the catalog lacks.") \
  X(inferred, "INFERRED", note, design, "An import concluded this from the wiring or the names, and no source states it.") \
  X(sources_disagree, "SOURCES_DISAGREE", warning, input, "Two sources of an import say different things. A capture is believed before a table.") \
  X(fabric_full, "FABRIC_FULL", error, design, "A network has too few free ports for what is added. A warning if they are joined by a narrower way.") \
  X(not_resized, "NOT_RESIZED", note, design, "Nodes were added, and the storage or another service was left as it is.") \
  X(unknown_fact, "UNKNOWN_FACT", note, design, "The model does not know a rack, part or cable, so totals and rules leave it out.") \
  X(key_ignored, "KEY_IGNORED", warning, input, "A key of the spec has no effect on this design. An error where safety rests on it.") \
  X(pack_fails_check, "PACK_FAILS_CHECK", warning, design, "A pack is whole but breaks a design rule. It was used as it stands.") \
  X(edits_not_used, "EDITS_NOT_USED", warning, input, "The result leaves out edits that were made to a pack.") \
  X(files_set_aside, "FILES_SET_ASIDE", warning, input, "Files that may hold edits were replaced, and the old ones kept in a folder beside them.") \
  X(duplicate_name, "DUPLICATE_NAME", error, design, "Two rows of a pack's table have one name.") \
  X(unknown_reference, "UNKNOWN_REFERENCE", error, design, "A row of a pack names a device, rack, port, cable or part that does not exist.") \
  X(tables_disagree, "TABLES_DISAGREE", error, design, "Two tables of a pack, or a table and the catalog, say different things.") \
  X(rack_space_conflict, "RACK_SPACE_CONFLICT", error, design, "A rack unit or floor position is used twice, or a device has no place.") \
  X(rack_overload, "RACK_OVERLOAD", error, design, "A rack is over its limit of power or weight.") \
  X(pdu_shortage, "PDU_SHORTAGE", error, design, "A rack's PDUs lack the outlets or the capacity for its devices.") \
  X(cord_fault, "CORD_FAULT", error, design, "A supply has no cord, or its cord goes to an outlet that is taken, absent or of another kind.") \
  X(port_conflict, "PORT_CONFLICT", error, design, "A port is used twice, or in a way that its cage does not allow.") \
  X(port_uncabled, "PORT_UNCABLED", error, design, "A host's port on the compute, storage or in-band fabric has no link.") \
  X(management_uncabled, "MANAGEMENT_UNCABLED", error, design, "A management port has no link to the out-of-band fabric.") \
  X(missing_cable, "MISSING_CABLE", error, design, "A link has no cable.") \
  X(media_mismatch, "MEDIA_MISMATCH", error, design, "A module or cable does not fit its cage, its fibre or its far end.") \
  X(fabric_split, "FABRIC_SPLIT", error, design, "A fabric, or one plane of it, is not connected.") \
  X(networks_joined, "NETWORKS_JOINED", error, design, "A link joins planes or fabrics that must stay apart.") \
  X(rail_misaligned, "RAIL_MISALIGNED", error, design, "A node's compute port is on another rail's leaf.") \
  X(single_leaf, "SINGLE_LEAF", error, design, "All of a host's storage or in-band ports go to one leaf.") \
  X(no_subnet_manager, "NO_SUBNET_MANAGER", error, design, "An InfiniBand subnet lacks an attached manager and standby.") \
  X(bill_mismatch, "BILL_MISMATCH", error, design, "The bill differs from the count of the tables.") \
  X(job_partitioned, "JOB_PARTITIONED", error, design, "Some GPUs of a job have no path to others, so it has no time to predict.") \
  X(growth_replanned, "GROWTH_REPLANNED", warning, design, "A pack's edits keep it from growing as its spec planned, so it grows in place.") \
  X(layout_uneven, "LAYOUT_UNEVEN", error, input, "A training layout does not divide the model, the batch or the job's GPUs.") \
  X(out_of_gpu_memory, "OUT_OF_GPU_MEMORY", error, design, "A training layout needs more memory than a GPU has.") \
  X(unknown_architecture, "UNKNOWN_ARCHITECTURE", error, input, "A config.json is of a family of models that cannot be predicted.") \
  X(prediction_caveat, "PREDICTION_CAVEAT", note, design, "A prediction rests on a constant that is not calibrated for this hardware, or on a detour.") \
  X(budget_unused, "BUDGET_UNUSED", note, design, "The final size in grow_to, and not the budget of power, limits the designs of a search.") \
  X(no_design_found, "NO_DESIGN_FOUND", error, design, "No candidate of a search can be built within its constraints.") \
  X(format_not_applicable, "FORMAT_NOT_APPLICABLE", error, input, "The format describes something that this design or fabric does not have.") \
  X(pool_exhausted, "POOL_EXHAUSTED", error, input, "A pool has too few addresses or AS numbers for the cluster at its final size.") \
  X(name_unfit, "NAME_UNFIT", error, input, "A name is too long for the program that will read it, or has characters that it does not take.") \
  X(manager_lacks_feature, "MANAGER_LACKS_FEATURE", warning, design, "The chosen subnet manager has no adaptive routing or congestion control, so the exported configuration leaves them off.") \
  X(planned_guids, "PLANNED_GUIDS", warning, design, "An exported configuration names ports by GUIDs that only a simulation has.") \
  X(oob_unreachable, "OOB_UNREACHABLE", warning, design, "The head nodes, or the administrators, cannot reach the out-of-band segment.") \
  X(ports_renamed, "PORTS_RENAMED", warning, design, "An export cannot use a port's own name, or the catalog lacks the name that software knows it by.") \
  X(tenant_conflict, "TENANT_CONFLICT", error, input, "A host is in two tenants, or a tenant names something that is not a host. As a warning, a tenant reaches no storage.") \
  X(tenants_exposed, "TENANTS_EXPOSED", warning, design, "Tenants share something that no partition or VRF divides, a tenant runs a subnet manager, or some GPU nodes are in no tenant.") \
  X(system_lacks_feature, "SYSTEM_LACKS_FEATURE", error, input, "A switch's operating system lacks a feature that the spec asks for. As a warning, the design is past one of its limits.") \
  X(not_rendered, "NOT_RENDERED", warning, design, "An export has no configuration for some switches, or none that their own system reads.") \
  X(macs_unknown, "MACS_UNKNOWN", warning, design, "Some ports cannot be recognised until their MAC addresses are given.") \
  X(names_not_unique, "NAMES_NOT_UNIQUE", warning, design, "Devices have names that another cluster in the same NetBox may have too.") \
  X(short_block, "SHORT_BLOCK", warning, design, "An NVLink domain has fewer nodes than Slurm's base block.") \
  X(prices_incomplete, "PRICES_INCOMPLETE", note, design, "The price list has no price for some lines of the bill, so the totals leave them out.") \
  X(no_margin, "NO_MARGIN", warning, design, "A proposal shows the price list's own prices, since the spec gives no margin.") \
  X(warnings_not_shown, "WARNINGS_NOT_SHOWN", warning, design, "The design has warnings, which a proposal does not show to the customer.") \
  X(price_of_several, "PRICE_OF_SEVERAL", warning, design, "A price stands beside a quantity or a unit of measure, and may not be that of one piece.") \
  X(unknown_format, "UNKNOWN_FORMAT", error, input, "A file is not a capture, log or plan of a kind that the command reads.") \
  X(line_skipped, "LINE_SKIPPED", warning, input, "A line of a capture, log or cut sheet is malformed. The rest was read.") \
  X(capture_incomplete, "CAPTURE_INCOMPLETE", warning, input, "A capture or log is cut short or reports errors of its own, so it cannot prove a pass.") \
  X(no_results, "NO_RESULTS", warning, input, "A capture or log holds no links or no table of results.") \
  X(plan_conflict, "PLAN_CONFLICT", error, input, "A plan gives one port two different far ends.") \
  X(oversubscribed, "OVERSUBSCRIBED", note, design, "A captured switch has more bandwidth down than up.") \
  X(host_unlike_peers, "HOST_UNLIKE_PEERS", warning, design, "A captured host has fewer links than its peers, or is on other leaves.") \
  X(link_looped, "LINK_LOOPED", warning, design, "A cable joins two ports of one switch.") \
  X(link_inactive, "LINK_INACTIVE", warning, design, "A link is up, but no subnet manager has activated it.") \
  X(wrong_plane, "WRONG_PLANE", error, design, "A cable goes to another plane or fabric than planned.") \
  X(wrong_rail, "WRONG_RAIL", error, design, "A node's cable goes to another rail's leaf.") \
  X(wrong_device, "WRONG_DEVICE", error, design, "A cable goes to another device than planned.") \
  X(link_missing, "LINK_MISSING", error, design, "A planned link is down or has no cable.") \
  X(link_degraded, "LINK_DEGRADED", error, design, "A link is slower or narrower than planned, or than its peers.") \
  X(wrong_port, "WRONG_PORT", warning, design, "A cable goes to another port of the right device.") \
  X(link_unplanned, "LINK_UNPLANNED", warning, design, "A link is not in the plan.") \
  X(link_unverified, "LINK_UNVERIFIED", warning, design, "The captures do not show whether a planned link is right.") \
  X(matched_by_place, "MATCHED_BY_PLACE", note, design, "Devices or ports were told apart by their place in the wiring, not by name.") \
  X(not_examined, "NOT_EXAMINED", note, design, "Something lies outside what the evidence can show, and outside the verdict.") \
  X(quote_missing, "QUOTE_MISSING", error, design, "A quote has nothing for something that the design needs.") \
  X(quote_short, "QUOTE_SHORT", error, design, "A quote has too few of something.") \
  X(quote_no_fit, "QUOTE_NO_FIT", error, design, "A quoted part does not fit the cages, fibres or protocol that it would have to serve.") \
  X(quote_no_reach, "QUOTE_NO_REACH", error, design, "A quoted cable or module does not reach as far as its routes.") \
  X(quote_built_in, "QUOTE_BUILT_IN", warning, design, "A quoted part already comes inside another.") \
  X(quote_surplus, "QUOTE_SURPLUS", warning, design, "A quote has more of something than the design and its spares need.") \
  X(quote_unidentified, "QUOTE_UNIDENTIFIED", warning, design, "A line of a quote matches no part and no kind of part.") \
  X(quote_differs, "QUOTE_DIFFERS", note, design, "A quote makes another choice of parts than the design, which also works.") \
  X(below_threshold, "BELOW_THRESHOLD", error, design, "A measured bandwidth is under its threshold.") \
  X(wrong_values, "WRONG_VALUES", error, design, "A collective gave wrong values or ended in an error.") \
  X(errors_rose, "ERRORS_ROSE", error, design, "A port's error counters rose under load.") \
  X(path_fault, "PATH_FAULT", error, design, "A traced path does not arrive, or is longer than the design's.") \
  X(drill_failed, "DRILL_FAILED", error, design, "A failure drill cost the job more than predicted, or the job did not recover.") \
  X(suspect, "SUSPECT", warning, design, "The slow runs have a node, rail or leaf in common.") \
  X(step_missing, "STEP_MISSING", warning, design, "A step of the acceptance plan has no evidence, or too little.") \
  X(log_unused, "LOG_UNUSED", warning, design, "A log belongs to no run of the acceptance plan.")
// clang-format on

enum class Code : std::uint8_t {
#define RAILWRIGHT_ENUMERATOR(id, ...) id,
  RAILWRIGHT_CODES(RAILWRIGHT_ENUMERATOR)
#undef RAILWRIGHT_ENUMERATOR
};

struct CodeInfo {
  std::string_view name;
  Severity severity;
  Cause cause;
  std::string_view meaning;
};

/// Every code, indexed by its enumerator.
std::span<const CodeInfo> all_codes();
const CodeInfo& describe(Code code);
/// The code with this name, in any letter case and punctuation.
std::optional<Code> code_named(std::string_view name);
std::string_view name_of(Severity severity);

}  // namespace railwright
