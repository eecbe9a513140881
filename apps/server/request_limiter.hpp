// Bounds how many requests work at once.

#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace railwright::server {

/// Lets a few requests work at once, and a few more wait.
class RequestLimiter {
 public:
  RequestLimiter(int working, int waiting) : free_(working), places_(waiting) {}

  /// False if too many wait already, or if no turn comes before `stop`.
  bool take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (free_ == 0 && places_ == 0) return false;
    --places_;
    const bool taken = changed_.wait(lock, stop, [&] { return free_ > 0; });
    ++places_;
    free_ -= taken ? 1 : 0;
    return taken;
  }

  void give_back() {
    const std::scoped_lock lock(mutex_);
    ++free_;
    changed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  int free_;
  int places_;
};

}  // namespace railwright::server
