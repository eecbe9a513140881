#include <algorithm>

#include <fmt/format.h>

#include "export/writers.hpp"

namespace railwright {
namespace {

/// What a format is and takes, as bits.
enum Trait : std::uint8_t { several_files = 1, by_fabric = 2, by_plane = 4, with_evidence = 8 };

Format format_row(std::string name, FormatWriter* make, unsigned traits, std::string description) {
  return {std::move(name),
          std::move(description),
          make,
          (traits & several_files) != 0,
          (traits & by_fabric) != 0,
          (traits & by_plane) != 0,
          (traits & with_evidence) != 0};
}

std::vector<Format> list_formats() {
  constexpr unsigned by_network = by_fabric | by_plane;
  std::vector<Format> formats{
      format_row("ibsim", ibsim_files, by_network,
                 "An InfiniBand fabric as ibnetdiscover prints it, to simulate with ibsim"),
      format_row("topo", topo_files, by_network,
                 "An InfiniBand fabric as an IBDM topology, for ibdiagnet, UFM and CVT"),
  };
  std::ranges::move(acceptance_formats(), std::back_inserter(formats));
  return formats;
}

void require_taken(const Format& format, bool given, bool Format::* takes, const char* option) {
  if (!given || format.*takes) return;
  std::vector<std::string> takers;
  for (const Format& other : export_formats()) {
    if (other.*takes) takers.push_back(other.name);
  }
  refuse(Code::usage, fmt::format("the format {} does not take --{}", format.name, option),
         fmt::format("Leave it out. It is for {}.", listed(takers)));
}

}  // namespace

const std::vector<Format>& export_formats() {
  static const std::vector<Format> formats = list_formats();
  return formats;
}

const Format& find_format(std::string_view name) {
  std::vector<std::string> names;
  for (const Format& format : export_formats()) {
    if (fold(format.name) == fold(name)) return format;
    names.push_back(format.name);
  }
  refuse(Code::usage, "unknown format " + quote(name),
         suggest(name, names) + " 'railwright export --list' says what each is for.");
}

std::vector<OutputFile> export_files(const Format& format, const ExportRequest& request,
                                     Diagnostics& diagnostics) {
  require_taken(format, request.fabric.has_value(), &Format::takes_fabric, "fabric");
  require_taken(format, request.plane.has_value(), &Format::takes_plane, "plane");
  require_taken(format, !request.evidence.empty(), &Format::takes_evidence, "evidence");
  std::vector<OutputFile> files = format.make(request, diagnostics);
  diagnostics.stop_on_errors();
  return files;
}

std::string bytes_of(const OutputFile& file) {
  std::string bytes;
  file.fill([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

}  // namespace railwright
