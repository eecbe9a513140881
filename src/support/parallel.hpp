// A loop over the machine's cores.

#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace railwright {

/// Calls `work(i)` for each i below `count`, on up to `max_threads` of the machine's cores. Each
/// call must write only what is its own. An exception from one is thrown here when all have ended.
template <typename Work>
void in_parallel(std::size_t count, const Work& work, std::size_t max_threads = 8) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  const std::size_t threads =
      std::min({count, max_threads, std::size_t{std::thread::hardware_concurrency()}});
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::launch::async, drain));
  drain();
  for (std::future<void>& other : others) other.get();
}

/// Calls `prepare(thread, i)` for each i below `count` as in_parallel does, and then on the same
/// thread `finish(thread, i)`. The second calls come one at a time, in the order of i.
template <typename Prepare, typename Finish>
void in_parallel_then_in_order(std::size_t count, std::size_t threads, const Prepare& prepare,
                               const Finish& finish) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::condition_variable changed;
  std::size_t finished = 0;
  bool failed = false;
  const auto drain = [&](std::size_t thread) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        prepare(thread, index);
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return failed || finished == index; });
        if (failed) return;
        finish(thread, index);
        ++finished;
        changed.notify_all();
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failed = true;
      changed.notify_all();
      throw;
    }
  };
  in_parallel(threads, drain, threads);
}

/// The threads that walks over so many rows are worth, at most `max_threads`.
constexpr std::size_t threads_for(std::size_t rows, std::size_t max_threads) {
  constexpr std::size_t rows_worth_a_thread = 10'000;
  return std::min(max_threads, 1 + (rows / rows_worth_a_thread));
}

/// Runs jobs that each walk about `rows` rows, as in_parallel does.
template <typename... Jobs>
void side_by_side(std::size_t rows, const Jobs&... jobs) {
  const std::array<std::function<void()>, sizeof...(Jobs)> all{std::cref(jobs)...};
  in_parallel(all.size(), [&](std::size_t job) { all.at(job)(); }, threads_for(rows, all.size()));
}

}  // namespace railwright
