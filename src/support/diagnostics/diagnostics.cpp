// Collects, merges and throws diagnostics.

#include "support/diagnostics/diagnostics.hpp"

#include <algorithm>
#include <utility>

namespace railwright {
namespace {

constexpr int max_per_code = 20;

void count_under(Diagnostic& first, Diagnostic repeat) {
  first.count += repeat.count;
  repeat.examples.insert(repeat.examples.begin(), std::move(repeat.message));
  for (std::string& example : repeat.examples) {
    if (first.examples.size() < max_diagnostic_examples && example != first.message)
      first.examples.push_back(std::move(example));
  }
}

}  // namespace

Fix set_key(const std::string& key, const std::string& value, const std::string& rest) {
  return {"Set " + key + ": " + value + rest, {{key, value}}};
}

Diagnostic::Diagnostic(Code kind, const Message& what, Fix remedy, std::string key, Location place)
    : code(kind),
      severity(describe(kind).severity),
      message(what.text()),
      values(what.values()),
      fix(std::move(remedy.words)),
      changes(std::move(remedy.changes)),
      path(std::move(key)),
      where(std::move(place)) {}

void Diagnostic::reword(const Message& what) {
  message = what.text();
  values = what.values();
}

Diagnostic Diagnostic::as(Severity other) const {
  Diagnostic changed = *this;
  changed.severity = other;
  return changed;
}

const MessageValue* Diagnostic::value(std::string_view name) const {
  const auto found = std::ranges::find(values, name, &MessageValue::name);
  return found != values.end() ? &*found : nullptr;
}

void Diagnostics::add(Diagnostic diagnostic) {
  int of_code = 0;
  for (Diagnostic& earlier : list_) {
    if (earlier.code != diagnostic.code || earlier.severity != diagnostic.severity) continue;
    if (earlier.message == diagnostic.message && earlier.where == diagnostic.where) return;
    if (++of_code == max_per_code) {
      count_under(earlier, std::move(diagnostic));
      return;
    }
  }
  list_.push_back(std::move(diagnostic));
}

std::optional<std::size_t> Diagnostics::merge(Diagnostic diagnostic) {
  for (Diagnostic& earlier : list_) {
    if (earlier.code == diagnostic.code && earlier.severity == diagnostic.severity &&
        earlier.path == diagnostic.path && earlier.fix == diagnostic.fix) {
      count_under(earlier, std::move(diagnostic));
      return static_cast<std::size_t>(&earlier - list_.data());
    }
  }
  add(std::move(diagnostic));
  return std::nullopt;
}

void Diagnostics::make_errors_of(Code code) {
  for (Diagnostic& diagnostic : list_) {
    if (diagnostic.code == code) diagnostic.severity = Severity::error;
  }
}

bool Diagnostics::has(Severity severity) const {
  return std::ranges::any_of(list_, [&](const Diagnostic& d) { return d.severity == severity; });
}

bool Diagnostics::has(Code code, std::string_view path) const {
  return std::ranges::any_of(
      list_, [&](const Diagnostic& d) { return d.code == code && d.path.starts_with(path); });
}

void Diagnostics::stop_on_errors() const {
  if (has(Severity::error)) throw Refusal(list_);
}

Refusal::Refusal(std::vector<Diagnostic> diagnostics)
    : diagnostics_(std::make_shared<const std::vector<Diagnostic>>(std::move(diagnostics))) {}

const char* Refusal::what() const noexcept {
  for (const Diagnostic& diagnostic : *diagnostics_) {
    if (diagnostic.severity == Severity::error) return diagnostic.message.c_str();
  }
  return "refused";
}

void refuse(Code code, const Message& message, Fix fix, std::string path, Location where) {
  throw Refusal({Diagnostic(code, message, std::move(fix), std::move(path), std::move(where))
                     .as(Severity::error)});
}

int exit_status(const std::vector<Diagnostic>& diagnostics) {
  int status = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    status = std::max(status, describe(diagnostic.code).cause == Cause::input ? 2 : 1);
  }
  return status;
}

std::vector<Diagnostic> errors_among(std::vector<Diagnostic> diagnostics) {
  std::erase_if(diagnostics, [](const Diagnostic& one) { return one.severity != Severity::error; });
  return diagnostics;
}

}  // namespace railwright
