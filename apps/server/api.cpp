// The table of calls.

#include "server/answers.hpp"

namespace railwright::server {

const std::vector<Endpoint>& endpoints() {
  using Fields = std::vector<std::string>;
  const auto of_design = [](Fields own) {
    own.insert(own.begin(), {"spec", "files", "pack"});
    return own;
  };
  static const std::vector<Endpoint> all{
      {"start", {"files"}, answer_start},
      {"spec", {"spec", "set"}, answer_spec},
      {"upload", {"files"}, answer_upload},
      {"text", {"files"}, answer_text},
      {"catalog", {"files", "entry"}, answer_catalog},
      {"design", of_design({}), answer_design},
      {"explain", of_design({"thing"}), answer_explain},
      {"sections", of_design({"sections"}), answer_sections},
      {"thing", of_design({"thing"}), answer_thing},
      {"search", of_design({"query"}), answer_search},
      {"rows", of_design({"table", "part", "term", "fabric", "query", "offset", "limit"}),
       answer_rows},
      {"floor", of_design({"hall"}), answer_floor},
      {"price-list", of_design({}), answer_price_list},
      {"analyze", of_design({}), answer_analyze},
      {"outage", of_design({"fail"}), answer_outage},
      {"simulate", of_design({"op", "sizes", "algorithm", "routing", "jobs", "fail", "stride"}),
       answer_simulate},
      {"train", of_design({"workload"}), answer_train},
      {"compare", {"specs", "packs", "files", "vary", "set", "partial"}, answer_compare},
      {"explore", of_design({"vary", "constraints", "size"}), answer_explore},
      {"inspect", {"observed", "columns", "sheets"}, answer_inspect},
      {"verify",
       of_design(
           {"observed", "plan", "maps", "gbps", "columns", "sheets", "fabric", "offset", "limit"}),
       answer_verify},
      {"punch-list", of_design({"observed", "plan", "maps", "gbps", "columns", "sheets", "fabric"}),
       answer_punch_list},
      {"audit", of_design({"quote", "without", "sheets"}), answer_audit},
      {"audit-findings", of_design({"quote", "without", "sheets"}), answer_audit_findings},
      {"accept", of_design({"logs", "group"}), answer_accept},
      {"acceptance-record", of_design({"logs", "group"}), answer_acceptance_record},
      {"check", {"pack", "files"}, answer_check},
      {"pack-spec", {"pack", "files", "whole"}, answer_pack_spec},
      {"import",
       {"observed", "files", "catalogs", "set", "switch", "fabric", "technology", "gbps", "columns",
        "sheets"},
       answer_import},
      {"extend", of_design({"add", "when_full", "hall", "set", "catalogs", "offset", "limit"}),
       answer_extend},
      {"rename", of_design({"map", "offset", "limit"}), answer_rename},
      {"revise",
       of_design({"move", "block", "substitute", "reroute", "set", "catalogs", "offset", "limit"}),
       answer_revise},
      {"diff", of_design({"before", "offset", "limit"}), answer_diff},
      {"change-order", of_design({"before"}), answer_change_order},
      {"pack", of_design({"prices"}), answer_pack},
      {"report", of_design({"prices"}), answer_report},
      {"export", of_design({"format", "fabric", "plane", "evidence", "prices"}), answer_export},
  };
  return all;
}

}  // namespace railwright::server
