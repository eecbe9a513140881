// A switch's configuration as the values that every system's template reads.

#pragma once

#include "emit/configuration/template.hpp"
#include "evaluate/configuration/switch_config.hpp"

namespace railwright {

/// Adds what only one system needs to know of a port.
using PortSpeller = void (*)(const Design&, const PortConfig&, TemplateValues&);

/// `what` goes into the first line, after the switch's name.
TemplateValues switch_values(const EthernetPlan& plan, const SwitchConfig& config,
                             std::string_view what, PortSpeller spell = nullptr);

/// The addresses alone, of prefixes that each hold one.
std::vector<std::string> address_texts(const std::vector<Prefix>& servers);

/// What a rule of a filter matches.
void add_match(const FilterRule& rule, TemplateValues& values);

/// The classes of lossless RoCE, which switches and hosts must agree on.
void add_roce_values(TemplateValues& values);

}  // namespace railwright
