// Writes the handover package.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "emit/acceptance/kit.hpp"
#include "emit/formats/text_file.hpp"
#include "emit/pack/pack.hpp"
#include "emit/results/field.hpp"
#include "evaluate/acceptance/accept.hpp"
#include "ingest/captures/json_input.hpp"
#include "model/figures/bill_words.hpp"
#include "model/names.hpp"
#include "support/hostlist.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

constexpr bool is_network_part(Category category) {
  return category == Category::adapter || category == Category::network_switch ||
         is_medium(category);
}

class HandoverBuilder {
 public:
  HandoverBuilder(const ExportRequest& request, Diagnostics& diagnostics)
      : design_(request.design), diagnostics_(diagnostics) {
    for (const InputFile& file : request.evidence) {
      const std::string heading =
          lower(file.bytes.substr(0, std::min<std::size_t>(file.bytes.find('\n'), 200)));
      if (contains(file.bytes.substr(0, 4096), "\"design_sha256\"")) {
        records_.push_back(&file);
      } else if (file.name.ends_with(".csv") && contains(heading, "guid")) {
        guids_.push_back(file);
      } else if (!file.bytes.starts_with("# Acceptance record")) {
        logs_.push_back({file.name, file.bytes});
      }
    }
  }

  std::vector<OutputFile> build() {
    add_tables();
    add_control();
    files_.push_back(fixed_file("backup-and-recovery.md", recovery_document(design_)));
    add_spares();
    add_evidence();
    files_.insert(files_.begin(), fixed_file("README.md", cover_page()));
    return std::move(files_);
  }

 private:
  void lack(const std::string& what, const std::string& fix) {
    missing_.push_back(fmt::format("- {}. {}\n", markdown_text(capitalised(what)), fix));
    diagnostics_.add({Code::step_missing, Message("the handover lacks {}", what), fix});
  }

  void add_tables() {
    static const std::map<std::string, std::string> names{
        {"links.csv", "port-map.csv"},    {"cables.csv", "cable-register.csv"},
        {"devices.csv", "devices.csv"},   {"racks.csv", "racks.csv"},
        {"segments.csv", "segments.csv"}, {"spec.yaml", "spec.yaml"},
        {"catalog.yaml", "catalog.yaml"}};
    for (OutputFile& file : pack_files(design_)) {
      if (const auto name = names.find(file.name); name != names.end())
        files_.push_back({name->second, std::move(file.fill)});
    }
  }

  void add_control() {
    std::set<std::string> names{"opensm", "frr", "addresses"};
    for (const Device& device : design_.devices) {
      if (const SwitchImage* image = design_.catalog.image_for(device.model, device.system))
        names.insert(name_of(image->format));
    }
    for (const std::string& name : names) {
      const Protocol protocol = name == "opensm" ? Protocol::infiniband : Protocol::ethernet;
      if (std::ranges::none_of(design_.links, [&](const Link& link) {
            return design_.protocol_of(link) == protocol;
          }))
        continue;
      const Format& format = find_format(name);
      Diagnostics remarks;
      collect(remarks, [&] {
        for (OutputFile& file : export_files(
                 format, {design_, {}, {}, name == "opensm" ? guids_ : std::vector<InputFile>()},
                 remarks))
          files_.push_back(
              {fmt::format("control/{}{}", format.directory ? name + '/' : "", file.name),
               std::move(file.fill)});
      });
      for (const Diagnostic& remark : remarks.all()) {
        if (remark.severity == Severity::error) {
          lack(fmt::format("the {} configuration: {}", name, remark.message), remark.fix);
        } else if (remark.code != Code::not_rendered ||
                   (name != "frr" && remark.severity != Severity::note)) {
          diagnostics_.add(remark);
        }
      }
    }
    if (guids_.empty() && !design_.managers.empty())
      lack("the real GUIDs of the InfiniBand devices",
           "Fill in control/opensm/guids.csv, and give it with --evidence.");
  }

  /// Every part that can be replaced, with its spares and the racks where it is in use.
  void add_spares() {
    std::map<PartId, std::set<RackId>> racks;
    const auto place = [&](PartId part, DeviceId device) {
      if (part && design_.devices[device].rack) racks[part].insert(design_.devices[device].rack);
    };
    for (const DeviceId id : design_.devices.ids())
      place(design_.devices[id].included_in ? design_.devices[id].included_in
                                            : design_.devices[id].part,
            id);
    for (const Link& link : design_.links) {
      place(link.a.module, link.a.device);
      place(link.z.module, link.z.device);
    }
    for (const Cable& cable : design_.cables) place(cable.part, cable.head.device);
    for (const Item& item : design_.items) {
      if (item.device) place(item.part, item.device);
    }
    std::vector<std::string> bare;
    const auto rows = [&](RowWriter& out) {
      for (const BomLine& line : design_.bom) {
        const Part& part = design_.catalog.parts[line.part];
        if (part.category == Category::licence || part.category == Category::rack) continue;
        std::vector<std::string> uses;
        for (const Term& term : line.terms) {
          if (!term.is_spare()) uses.push_back(purpose_text(term.purpose));
        }
        std::vector<std::string> names;
        for (const RackId rack : racks[line.part]) names.push_back(design_.racks[rack].name);
        out.text(part.number)
            .text(name_of(part.category))
            .text(part.description)
            .number(line.installed)
            .number(line.spare);
        out.text(join(uses, "; ")).text(hostlist_of(names)).blank().end_row();
        if (line.spare == 0 && is_network_part(part.category)) bare.push_back(part.number);
      }
    };
    files_.push_back(
        fixed_file("spares.csv", csv_text({"part", "category", "description", "installed", "spare",
                                           "used_for", "racks", "kept_at"},
                                          rows)));
    if (!bare.empty())
      lack("a spare of " + some_of(bare), "Buy one, or have the support contract cover it.");
  }

  /// Logs do not say which group they are of, so each kind of node needs its record.
  void add_records_by_group(const std::vector<GroupId>& kinds) {
    std::vector<std::string> verdicts;
    for (const GroupId kind : kinds) {
      const std::string& name = design_.groups[kind].name;
      const auto own = std::ranges::find(records_, name, [](const InputFile* file) {
        return scalar_text(member(parse_json_object(file->bytes, Reading(file->name)), "group"));
      });
      verdict_ = "no evidence";
      if (own == records_.end()) {
        lack("the acceptance record of the group " + name,
             "Give the record that 'railwright accept --group' wrote, with --evidence.");
      } else {
        review(parse_json_object((*own)->bytes, Reading((*own)->name)));
        files_.push_back(
            fixed_file(fmt::format("evidence/acceptance-{}.json", slug_of(name)), (*own)->bytes));
      }
      verdicts.push_back(fmt::format("{} for {}", verdict_, markdown_text(name)));
    }
    verdict_ = join(verdicts, "; ");
  }

  void add_evidence() {
    if (const std::vector<GroupId> kinds = kinds_of_node(design_); kinds.size() > 1) {
      add_records_by_group(kinds);
    } else {
      add_record();
    }
    std::set<std::string> taken;
    for (InputFile& log : logs_) {
      const std::string hash = sha256_of(log.bytes);
      if (taken.insert(hash).second)
        files_.push_back(fixed_file(fmt::format("evidence/logs/{}-{}", hash.substr(0, 12),
                                                log.name.substr(log.name.rfind('/') + 1)),
                                    std::move(log.bytes)));
    }
  }

  void add_record() {
    if (records_.size() > 1)
      refuse(Code::usage, "the evidence holds two acceptance records", "Give only the latest.", {},
             {records_.back()->name, 0, 0});
    if (records_.empty() && logs_.empty()) {
      lack("the acceptance evidence",
           "Give the logs, or the record that 'railwright accept' wrote, with --evidence.");
      return;
    }
    std::string record = records_.empty() ? "" : records_.front()->bytes;
    if (records_.empty()) {
      const Acceptance acceptance = accept_cluster(design_, logs_);
      const Json judged = acceptance_json(acceptance);
      review(judged);
      record = json_text(judged);
      files_.push_back(fixed_file("evidence/acceptance.md", acceptance_markdown(acceptance)));
    } else {
      review(parse_json_object(record, Reading(records_.front()->name)));
    }
    files_.push_back(fixed_file("evidence/acceptance.json", std::move(record)));
  }

  void review(const InputJson& record) {
    const std::string verdict = scalar_text(member(record, "verdict"));
    const bool ours = scalar_text(member(record, "design_sha256")) == wiring_sha256(design_);
    verdict_ = ours ? markdown_text(verdict) : "none for this design";
    if (!ours)
      lack("evidence for this wiring: the record is of another",
           "Run 'railwright accept' with this design.");
    std::vector<std::string> open;
    for (const InputJson* step : one_or_many(member(record, "steps"))) {
      const std::string outcome = scalar_text(member(*step, "verdict"));
      if (outcome == "fail" || outcome == "inconclusive")
        open.push_back(fmt::format("{} ({})", scalar_text(member(*step, "step")), outcome));
    }
    if (verdict != "pass")
      lack("a passed acceptance" + (open.empty() ? "" : ": open are " + list_text(open)),
           "The record has the findings.");
    std::set<std::string> given;
    for (const InputFile& log : logs_) given.insert(sha256_of(log.bytes));
    std::vector<std::string> absent;
    for (const InputJson* entry : one_or_many(member(record, "evidence"))) {
      if (!given.contains(scalar_text(member(*entry, "sha256"))))
        absent.push_back(scalar_text(member(*entry, "file")));
    }
    if (!absent.empty())
      lack("logs that the record names, as they were when it was written: " + some_of(absent, 2),
           "Give them with --evidence too.");
  }

  [[nodiscard]] std::string cover_page() const {
    return fmt::format(R"(# Handover of {}

Acceptance: **{}**

| File | What it is |
|---|---|
| `port-map.csv` | Every link, port to port |
| `cable-register.csv`, `segments.csv` | Every cable with its label, part, length and ends; the cables of links that cross panels |
| `devices.csv`, `racks.csv` | Where everything stands |
| `control/` | The configuration of the subnet managers and the Ethernet switches, the same as an FRR lab, and the addresses |
| `backup-and-recovery.md` | What to keep, and what to do after each loss |
| `spares.csv` | Each part, its spares, and the racks that use it |
| `evidence/` | The acceptance record, and its logs by their SHA-256 |
| `spec.yaml`, `catalog.yaml` | The design itself |

## Missing

{}
## For the site to add

No design knows these: serial numbers, credentials and who holds them, support contracts and
contacts, where the spares are kept (`kept_at` in `spares.csv`), and the first backups.
)",
                       cluster_slug(design_), verdict_,
                       missing_.empty() ? "Nothing.\n" : join(missing_, ""));
  }

  const Design& design_;
  Diagnostics& diagnostics_;
  std::vector<const InputFile*> records_;
  std::vector<InputFile> guids_;
  std::vector<InputFile> logs_;
  std::vector<OutputFile> files_;
  std::vector<std::string> missing_;
  std::string verdict_ = "no evidence";
};

}  // namespace

std::vector<OutputFile> handover_files(const ExportRequest& request, Diagnostics& diagnostics) {
  return HandoverBuilder(request, diagnostics).build();
}

}  // namespace railwright
