// Errors, warnings and notes, and the refusal that carries them.

#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostics/codes.hpp"
#include "support/diagnostics/message.hpp"

namespace railwright {

/// A place in a file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;

  bool operator==(const Location&) const = default;
};

/// A spec key and a value to give it, as YAML.
struct KeyChange {
  std::string key;
  std::string value;
};

/// What to do about a diagnostic, and the changes to the spec that those words name.
struct Fix {
  Fix() = default;
  Fix(const char* text) : words(text) {}
  Fix(std::string text, std::vector<KeyChange> keys = {})
      : words(std::move(text)), changes(std::move(keys)) {}

  std::string words;
  std::vector<KeyChange> changes;
};

/// "Set KEY: VALUE", and the rest of the sentence.
Fix set_key(const std::string& key, const std::string& value, const std::string& rest = ".");

constexpr std::size_t max_diagnostic_examples = 2;

struct Diagnostic {
  Diagnostic(Code kind, const Message& what, Fix remedy, std::string key = {}, Location place = {});

  /// The sentence with its values, to stand in another.
  [[nodiscard]] Message what() const { return Message::restored(message, values); }
  void reword(const Message& what);
  /// The same, at another severity than its code's.
  [[nodiscard]] Diagnostic as(Severity other) const;
  /// Null if the sentence has none of that name.
  [[nodiscard]] const MessageValue* value(std::string_view name) const;

  Code code;
  Severity severity;
  std::string message;
  std::vector<MessageValue> values;  ///< What `message` was made from.
  std::string fix;
  std::vector<KeyChange> changes;  ///< Those that `fix` names. Each is a fix by itself.
  std::string path;                ///< The dotted spec key, where one is to blame.
  Location where;
  std::int64_t count = 1;               ///< How often it occurred.
  std::vector<KeyChange> alternatives;  ///< Changes to try, and to offer if they can be built.
  std::vector<std::string> examples;    ///< Messages of the next few occurrences.
};

/// Collects diagnostics in the order of their first occurrence.
class Diagnostics {
 public:
  /// Adds one, unless the same is already there. Past 20 of a code, the rest are only counted.
  void add(Diagnostic diagnostic);

  /// Adds one, or counts it under an earlier one with the same code, severity, path and fix.
  /// Returns its place in all(), where that is under an earlier one.
  std::optional<std::size_t> merge(Diagnostic diagnostic);

  void make_errors_of(Code code);

  /// Counts one more of the diagnostic at this place.
  void repeat(std::size_t place) { ++list_.at(place).count; }

  [[nodiscard]] bool has(Severity severity) const;
  [[nodiscard]] bool has(Code code, std::string_view path) const;

  /// Ends a stage: throws a Refusal holding everything so far if any of it is an error.
  void stop_on_errors() const;

  [[nodiscard]] const std::vector<Diagnostic>& all() const { return list_; }

 private:
  std::vector<Diagnostic> list_;
};

/// A diagnostic that may occur a million times, with one path and fix. Only the first few are
/// worded, as its examples, and the rest are counted.
class RepeatedDiagnostic {
 public:
  /// `sink` is the same each time.
  template <typename Make>
  void add(Diagnostics& sink, const Make& make) {
    if (place_ && sink.all()[*place_].examples.size() == max_diagnostic_examples) {
      sink.repeat(*place_);
    } else {
      place_ = sink.merge(make());
    }
  }

 private:
  std::optional<std::size_t> place_;
};

/// Thrown for bad input and for what cannot be built. Never for a fault of the engine, nor for a
/// stop that the caller asked for.
class Refusal : public std::exception {
 public:
  explicit Refusal(std::vector<Diagnostic> diagnostics);
  [[nodiscard]] const char* what() const noexcept override;
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

/// Throws a Refusal with one diagnostic, which is an error whatever its code usually is.
[[noreturn]] void refuse(Code code, const Message& message, Fix fix, std::string path = {},
                         Location where = {});

/// Runs `step` and moves its refusal into `sink`, so that independent errors are reported together.
template <typename Step>
void collect(Diagnostics& sink, const Step& step) {
  try {
    step();
  } catch (const Refusal& refusal) {
    for (const Diagnostic& diagnostic : refusal.diagnostics()) sink.add(diagnostic);
  }
}

/// 0 without errors, 2 if any error lies in the input, otherwise 1.
int exit_status(const std::vector<Diagnostic>& diagnostics);

std::vector<Diagnostic> errors_among(std::vector<Diagnostic> diagnostics);

}  // namespace railwright
