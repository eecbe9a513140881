// Makes zip archives whose bytes depend only on their contents.

#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "support/files/csv_writer.hpp"

namespace railwright {

/// One file of an archive. It is compressed as it is given, in pieces that the cores share.
class ZipEntry {
 public:
  explicit ZipEntry(std::string path, std::string_view bytes = {});

  void append(std::string_view bytes);
  /// For a head that depends on what follows it.
  void prepend(std::string_view bytes);

  bool executable = false;

 private:
  friend class ZipEntrySource;
  friend void write_zip(std::vector<ZipEntry> entries, const ByteSink& sink);

  struct Piece {
    std::string deflated;
    std::size_t size = 0;
    std::uint32_t crc = 0;
  };
  static Piece piece_of(std::string_view bytes);

  std::string path_;
  std::deque<Piece> pieces_;
};

/// The archive is put together in memory, so it takes about as much as its own size.
void write_zip(std::vector<ZipEntry> entries, const ByteSink& sink);

}  // namespace railwright
