// The function behind each call, and the fields that several read.

#pragma once

#include "api/operations/field.hpp"
#include "server/api.hpp"

namespace railwright::server {

// form.cpp
Answer answer_start, answer_spec, answer_upload, answer_text, answer_catalog;
// design_calls.cpp
Answer answer_design, answer_explain, answer_sections, answer_thing, answer_search, answer_rows,
    answer_floor, answer_price_list, answer_analyze, answer_outage, answer_simulate, answer_train,
    answer_compare, answer_explore;
// field_calls.cpp
Answer answer_inspect, answer_verify, answer_punch_list, answer_audit, answer_audit_findings,
    answer_accept, answer_acceptance_record;
// pack_calls.cpp
Answer answer_check, answer_pack_spec, answer_import, answer_extend, answer_rename, answer_revise,
    answer_diff, answer_change_order;
// download_calls.cpp
Answer answer_pack, answer_report, answer_export;

std::optional<Fabric> fabric_in(const Call& call);
std::optional<double> gbps_in(const Call& call);
/// From `columns` and `sheets`.
SheetOptions sheet_options_in(const Call& call);

/// A text as it is, and any other value as JSON.
std::string text_in(const Json& value);
/// A value of the field `set`.
YamlValue yaml_of(const Json& value);
/// The field `set`, as the command line would give it.
std::vector<KeyChange> overrides_in(const Call& call);

/// The page of a list that the call asks for, with the count of all as `total_NAME`.
void keep_page(Json& document, const std::string& list, const Call& call);

}  // namespace railwright::server
