// A difference as text, JSON and tables.

#include "emit/results/difference.hpp"

#include <fmt/format.h>

#include "emit/document/json.hpp"
#include "emit/document/terminal.hpp"
#include "emit/formats/text_file.hpp"
#include "evaluate/differences/diff.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// The job as one would tell it to an installer.
std::string instruction_of(const WorkItem& job) {
  const std::string thing = fmt::format("{} {} ({})", job.kind, job.name, job.part);
  const bool is_cable = job.kind == "cable";
  const std::string modules = job.modules.empty() ? ""
                                                  : " The modules at its ends are " + job.modules +
                                                        ": fit those that are not there yet.";
  switch (job.action) {
    case Action::rename:
      return fmt::format("Rename {} {} to {}.", job.kind, job.from, job.to);
    case Action::remove:
      return fmt::format(
          "Take out {}{}{}{}.", thing, job.from.empty() ? "" : " from ", job.from,
          is_cable && job.part == unknown_cell ? ", with any modules that it leaves unused" : "");
    case Action::move:
      if (job.accompanied)
        return fmt::format("Leave {} in its rack, which is now at {}.", thing, job.to);
      return fmt::format("Move {} from {} to {}.{}", thing, job.from, job.to, modules);
    case Action::add:
      return is_cable ? fmt::format("Lay {} and connect {}.{}", thing, job.to, modules)
                      : fmt::format("Install {}{}{}.", thing, job.to.empty() ? "" : " at ", job.to);
    case Action::swap:
      return fmt::format("In {}, replace module {} with {}.", job.name, job.from, job.to);
    case Action::plug:
      return fmt::format("Leave {} in place, and connect its legs as {}.", thing, job.to);
    case Action::relabel:
      break;
  }
  return fmt::format("Relabel cable {} as {}. It stays connected.", job.from, job.name);
}

}  // namespace

std::string difference_text(const Difference& difference, const Style& style,
                            std::size_t max_jobs) {
  DataTable counts({"", ">Added", ">Moved", ">Removed", ">Renamed", ">Swapped"});
  for (const auto& [name, changes] :
       {std::pair("Racks", difference.racks), std::pair("Devices", difference.devices),
        std::pair("Modules", difference.modules), std::pair("Cables", difference.cables)}) {
    counts.add({name, number_text(changes.added), number_text(changes.moved),
                number_text(changes.removed), number_text(changes.renamed),
                number_text(changes.swapped)});
  }
  std::string text = counts.text(style);

  DataTable bill({"Category", "Part", ">Before", ">After", ">Change"});
  for (const BillChange& line : difference.bill) {
    bill.add({line.category, line.part, number_text(line.before), number_text(line.after),
              (line.after > line.before ? "+" : "") + number_text(line.after - line.before)});
  }
  if (!difference.bill.empty()) text += "\n" + bill.text(style);

  if (!difference.work.empty()) text += "\n" + style.paint(Colour::bold, "Work, in order") + "\n";
  const std::size_t shown = std::min(max_jobs, difference.work.size());
  for (const WorkItem& job : std::span(difference.work).first(shown)) {
    text +=
        fmt::format("{} {} {} ({}): {}{}{}\n", name_of(job.action), job.kind, job.name, job.part,
                    job.from, job.from.empty() || job.to.empty() ? "" : " -> ", job.to);
  }
  if (shown < difference.work.size())
    text += fmt::format("... and {} more. --all or --json lists them.\n",
                        number_text(static_cast<Count>(difference.work.size() - shown)));
  return text;
}

Json difference_json(const Difference& difference) {
  const auto counts = [](const Changes& changes) {
    return Json{{"added", changes.added}, {"moved", changes.moved}, {"removed", changes.removed}};
  };
  Json bill = Json::array();
  for (const BillChange& line : difference.bill) {
    bill.push_back({{"part", line.part},
                    {"category", line.category},
                    {"description", line.description},
                    {"before", line.before},
                    {"after", line.after},
                    {"change", line.after - line.before}});
  }
  Json work = Json::array();
  for (const WorkItem& job : difference.work) {
    work.push_back({{"action", name_of(job.action)},
                    {"kind", job.kind},
                    {"name", job.name},
                    {"part", job.part},
                    {"from", job.from},
                    {"to", job.to},
                    {"instruction", instruction_of(job)}});
  }
  const auto named_counts = [&](const Changes& changes) {
    Json all = counts(changes);
    all["renamed"] = changes.renamed;
    return all;
  };
  const Changes& modules = difference.modules;
  return json_document(
      {{"racks", named_counts(difference.racks)},
       {"devices", named_counts(difference.devices)},
       {"modules",
        {{"added", modules.added}, {"removed", modules.removed}, {"swapped", modules.swapped}}},
       {"cables", counts(difference.cables)},
       {"bom", bill},
       {"work", work}});
}

std::vector<OutputFile> difference_files(const Difference& difference) {
  const auto work = [&](RowWriter& out) {
    Count step = 0;
    for (const WorkItem& job : difference.work)
      out.text(name_of(job.action))
          .text(job.kind)
          .text(job.name)
          .text(job.part)
          .text(job.from)
          .text(job.to)
          .number(++step)
          .text(instruction_of(job))
          .end_row();
  };
  const auto bill = [&](RowWriter& out) {
    for (const BillChange& line : difference.bill)
      out.text(line.part)
          .text(line.category)
          .text(line.description)
          .number(line.before)
          .number(line.after)
          .number(line.after - line.before)
          .end_row();
  };
  return {csv_file("work.csv",
                   {"action", "kind", "name", "part", "from", "to", "step", "instruction"}, work),
          csv_file("bom-change.csv",
                   {"part", "category", "description", "before", "after", "change"}, bill)};
}

}  // namespace railwright
