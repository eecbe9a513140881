// The process's peak resident memory, which Linux lets a process reset.
#pragma once

#include <fstream>
#include <string>

/// The peak since the last call.
inline double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  std::ofstream("/proc/self/clear_refs") << "5";
  return kilobytes / 1024;
}
