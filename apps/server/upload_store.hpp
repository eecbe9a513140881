// Keeps the last large files, so that a page need not send one with every call.

#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "support/sha256.hpp"

namespace railwright::server {

/// A file goes by its SHA-256, which only one who has the file can know. Safe in several threads.
class UploadStore {
 public:
  static constexpr std::size_t max_bytes = std::size_t{256} << 20U;
  static constexpr std::size_t max_files = 1000;

  std::string keep(std::string bytes) {
    std::string hash = sha256_of(bytes);
    if (find(hash)) return hash;
    const std::scoped_lock lock(mutex_);
    bytes_ += bytes.size();
    files_.emplace_front(hash, std::make_shared<const std::string>(std::move(bytes)));
    for (; bytes_ > max_bytes || files_.size() > max_files; files_.pop_back())
      bytes_ -= files_.back().second->size();
    return hash;
  }

  /// Null for one that is no longer kept.
  std::shared_ptr<const std::string> find(const std::string& hash) {
    const std::scoped_lock lock(mutex_);
    for (auto file = files_.begin(); file != files_.end(); ++file) {
      if (file->first != hash) continue;
      files_.splice(files_.begin(), files_, file);
      return files_.front().second;
    }
    return nullptr;
  }

 private:
  std::mutex mutex_;
  std::list<std::pair<std::string, std::shared_ptr<const std::string>>>
      files_;  ///< The last used first.
  std::size_t bytes_ = 0;
};

}  // namespace railwright::server
