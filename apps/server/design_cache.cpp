// Finds, waits for or builds the design of a call.

#include "server/design_cache.hpp"

#include <algorithm>

namespace railwright::server {

struct DesignCache::CachedDesign {
  std::string source_hash;
  Design design;
  std::unique_ptr<const ReportData> data;
};

std::shared_ptr<const ReportData> DesignCache::report_data_of(Call& call) {
  constexpr std::size_t max_kept = 4;
  const std::string hash = call.source_hash();
  const auto is_wanted = [&](const auto& other) { return other->source_hash == hash; };
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, call.context.control.stop,
                     [&] { return std::ranges::none_of(building_, is_wanted); }))
    throw Stopped();
  if (const auto found = std::ranges::find_if(kept_, is_wanted); found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
    return {kept_.front(), kept_.front()->data.get()};
  }
  const auto built = std::make_shared<CachedDesign>(CachedDesign{hash});
  building_.push_back(built);
  lock.unlock();

  std::exception_ptr failure;
  try {
    built->design = open_design(call.source(), call.context);
    // Those of opening a pack are among its diagnostics, and a kept design must answer alike.
    call.context.warnings = {};
    built->data = std::make_unique<const ReportData>(built->design);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  building_.remove(built);
  changed_.notify_all();
  if (failure) std::rethrow_exception(failure);
  kept_.push_front(built);
  if (kept_.size() > max_kept) kept_.pop_back();
  return {built, built->data.get()};
}

}  // namespace railwright::server
