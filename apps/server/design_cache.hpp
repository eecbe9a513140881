// Keeps the last few designs, since a page asks many things of one.

#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

#include "api/operations/browse.hpp"
#include "server/call.hpp"

namespace railwright::server {

/// Safe to call from several threads. Only a design that was built takes a place.
class DesignCache {
 public:
  /// The design of the call's spec or pack. If another call is building the same one, this
  /// waits for it, or until it is stopped.
  std::shared_ptr<const ReportData> report_data_of(Call& call);

 private:
  struct CachedDesign;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<std::shared_ptr<CachedDesign>> building_;
  std::list<std::shared_ptr<CachedDesign>> kept_;  ///< The most recently used first.
};

}  // namespace railwright::server
