// One request to the server, and its reply.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "api/operations/result.hpp"
#include "api/source.hpp"
#include "server/upload_store.hpp"
#include "support/files/input_file.hpp"

namespace railwright::server {

constexpr std::size_t max_request_bytes = std::size_t{64} << 20U;

/// Uploaded files' bytes, by name. A name is only ever a key of this map.
using Uploads = std::map<std::string, std::string>;

/// What the spec's text and the pack's folder are called in diagnostics.
constexpr const char* spec_name = "spec.yaml";
constexpr const char* pack_name = "pack";

/// The rows of a long table that one answer holds.
struct Page {
  Count offset = 0;
  Count limit = 0;
};

/// The JSON object of one request. Each method refuses a field of the wrong type, naming it.
class Call {
 public:
  /// Refuses what is not a JSON object, and a field that is not among `fields`.
  Call(const std::string& body, const std::vector<std::string>& fields,
       UploadStore* store = nullptr);
  /// The design that a field of another call gives, as `spec` and `files` or as `pack`.
  Call(const Call& outer, const std::string& field);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() = default;

  [[nodiscard]] bool has(const std::string& field) const;
  [[nodiscard]] std::string text(const std::string& field, const std::string& fallback = {}) const;
  [[nodiscard]] std::string required_text(const std::string& field) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& field) const;
  [[nodiscard]] Count whole(const std::string& field, Count fallback, Count most) const;
  [[nodiscard]] bool flag(const std::string& field, bool fallback = false) const;
  /// From `offset` and `limit`.
  [[nodiscard]] Page page() const;
  /// An empty object if the field is absent.
  [[nodiscard]] const Json& object(const std::string& field) const;
  /// An object whose values are texts, in its order.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> pairs(
      const std::string& field) const;
  /// A list of objects, or one.
  [[nodiscard]] std::vector<const Json*> objects(const std::string& field) const;
  /// An object whose values are a file's text, {"base64": its bytes} or {"sha256": a kept one}.
  [[nodiscard]] Uploads uploads(const std::string& field) const {
    return uploads_in(object(field), field);
  }
  [[nodiscard]] Uploads uploads_in(const Json& files, const std::string& field) const;
  /// The same, with each zip archive as its files.
  [[nodiscard]] std::vector<InputFile> inputs(const std::string& field) const;
  /// The same, and refuses if there are none.
  [[nodiscard]] std::vector<InputFile> required_inputs(const std::string& field) const;

  /// The field `spec`, or the field `pack`, whose files the context can then read.
  DesignSource source();
  /// Equal for calls that have the same source.
  [[nodiscard]] std::string source_hash() const;

  /// Lets the context read a pack as this folder. `files` are the pack's, or one zip archive of it.
  DesignSource add_pack(const std::string& folder, Uploads files);
  /// Lets the context read one more file.
  void add_file(const std::string& name, std::string bytes) { files_[name] = std::move(bytes); }

  [[nodiscard]] UploadStore& store() const { return *store_; }

  Context context;

 private:
  void open(const std::vector<std::string>& fields);

  Json body_;
  UploadStore* store_;
  Uploads files_;
  std::map<std::string, Uploads> packs_;  ///< By folder.
  Json no_object_ = Json::object();
};

/// Refuses a field of a request.
[[noreturn]] void refuse_field(const std::string& field, const std::string& wanted);

struct Reply {
  std::string body;
  std::string type = "application/json";
  std::string download;  ///< The name to save it under; empty to show it.
  int status = 200;
  std::vector<Diagnostic> diagnostics;  ///< Of a download, whose body has no place for them.
};

inline Reply json_reply(const Json& document, int status = 200) {
  return {.body = json_text(document), .status = status};
}

/// With the warnings of the call's context among its diagnostics.
Reply json_reply(Json document, const Call& call);

}  // namespace railwright::server
