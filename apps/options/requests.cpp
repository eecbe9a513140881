// Turns named options into requests.

#include "options/requests.hpp"

#include "support/quantity.hpp"

namespace railwright {
namespace {

using Sides = std::pair<std::string, std::string>;

/// The values of an option that is written as `form`, with a '='.
std::vector<Sides> pairs_of(const NamedOptions& given, const std::string& option,
                            const std::string& form) {
  std::vector<Sides> pairs;
  for (const std::string& pair : given.values(option)) {
    const std::size_t mark = pair.rfind('=');
    if (mark == std::string::npos || mark == 0 || mark + 1 == pair.size())
      refuse(Code::usage,
             Message("{}{option} takes {form}, not {given}", given.prefix, option, form,
                     as_quoted(pair)),
             "See the command's --help.");
    pairs.emplace_back(trim(pair.substr(0, mark)), trim(pair.substr(mark + 1)));
  }
  return pairs;
}

}  // namespace

ImportRequest import_request(const std::vector<std::string>& paths, const NamedOptions& given) {
  return {read_inputs(paths),
          sheet_options(given),
          given.overrides,
          given.values("catalog"),
          given.value("switch").value_or(""),
          given.value("fabric").value_or(""),
          given.value("technology").value_or(""),
          gbps_option(given)};
}

ExtendRequest extend_request(DesignSource pack, const NamedOptions& given) {
  ExtendRequest request{.pack = std::move(pack),
                        .hall = given.value("hall").value_or(""),
                        .catalogs = given.values("catalog")};
  for (const auto& [what, size] : pairs_of(given, "add", "PLATFORM=NODES"))
    request.additions.push_back(parse_addition(what, size, given.spelled("add")));
  if (const std::optional<std::string> choice = given.value("when-full")) {
    request.when_full = parse_enum<WhenFull>(*choice);
    if (!request.when_full)
      refuse(Code::usage,
             Message("{} cannot be {given}", given.spelled("when-full"), as_quoted(*choice)),
             "Its values are " + list_text(names_of<WhenFull>()) + ".");
  }
  return request;
}

ReviseRequest revise_request(DesignSource pack, const NamedOptions& given) {
  ReviseRequest request{std::move(pack),
                        {.blocked = given.values("block"), .reroute = given.has("reroute")},
                        given.values("catalog")};
  for (const auto& [rack, place] : pairs_of(given, "move", "RACK=ROW,POSITION"))
    request.revision.moves.push_back({rack, place});
  for (const auto& [old_part, new_part] : pairs_of(given, "substitute", "OLD=NEW"))
    request.revision.substitutions.push_back({old_part, new_part});
  return request;
}

SimulateRequest simulate_request(const NamedOptions& given) {
  return {.operation = given.value("op"),
          .sizes = given.values("size"),
          .algorithm = given.value("algorithm"),
          .routing = given.value("routing"),
          .jobs = given.values("job"),
          .fail = given.values("fail"),
          .flows_file = given.value("flows"),
          .queue_pairs = given.whole("qps"),
          .seeds = given.whole("seeds"),
          .seed = given.whole("seed"),
          .with_routes = given.has("routes"),
          .stride = given.whole("stride")};
}

std::string option_name(const Key& key) {
  return replace_all(split(key.path, '.').back(), "_", "-");
}

TrainRequest train_request(const NamedOptions& given) {
  TrainRequest request;
  for (const Key* key : train_keys()) {
    if (given.has(option_name(*key)))
      request.workload[split(key->path, '.').back()] = given.values(option_name(*key));
  }
  return request;
}

ExploreRequest explore_request(DesignSource source, const NamedOptions& given) {
  ExploreRequest request{.source = std::move(source),
                         .vary = given.values("vary"),
                         .exhaustive = given.has("exhaustive"),
                         .absolute_paths = true};
  for (const ConstraintKey& limit : constraint_keys) {
    if (const auto text = given.value(limit.option))
      request.constraints.*limit.field =
          parse_quantity(*text, {limit.unit}, given.spelled(limit.option), {});
  }
  return request;
}

ExportChoice export_request(const NamedOptions& given) {
  ExportChoice request{.format = given.required("format").back(),
                       .fabric = fabric_named(given.value("fabric").value_or("")),
                       .evidence = given.values("evidence")};
  if (const auto plane = given.value("plane"))
    request.plane =
        static_cast<int>(parse_quantity(*plane, {Unit::count, 0, 64}, given.spelled("plane"), {}));
  return request;
}

VerifyRequest verify_request(const NamedOptions& given) {
  return {.sheet_options = sheet_options(given),
          .observed = read_inputs(given.required("observed")),
          .maps = read_inputs(given.values("map")),
          .fabric = given.value("fabric").value_or(""),
          .gbps = gbps_option(given)};
}

AuditRequest audit_request(DesignSource source, const std::string& quote,
                           const NamedOptions& given) {
  return {std::move(source),
          {quote, quote == "-" ? read_stream(stdin, quote, max_field_file_bytes)
                               : read_local_file(quote, max_field_file_bytes)},
          given.values("sheet"),
          given.values("without")};
}

}  // namespace railwright
