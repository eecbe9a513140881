// Deflates with zlib, and has libzip store the result as it is.

#include "support/files/zip_writer.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <tuple>

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include "support/parallel.hpp"

namespace railwright {
namespace {

void require_zip(bool done) {
  if (!done) throw std::runtime_error("the zip archive could not be made");
}

}  // namespace

/// Hands an entry's pieces to libzip, and frees each once it is taken.
class ZipEntrySource {
 public:
  explicit ZipEntrySource(ZipEntry& entry) : pieces_(&entry.pieces_) {
    pieces_->push_back({std::string("\x03\x00", 2)});  // The empty block that ends a stream.
    zip_stat_init(&stat_);
    stat_.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD;
    stat_.comp_method = ZIP_CM_DEFLATE;
    stat_.size = stat_.comp_size = stat_.crc = 0;
    for (const ZipEntry::Piece& piece : *pieces_) {
      stat_.size += piece.size;
      stat_.comp_size += piece.deflated.size();
      stat_.crc = static_cast<zip_uint32_t>(
          crc32_combine(stat_.crc, piece.crc, static_cast<z_off_t>(piece.size)));
    }
  }

  static zip_int64_t answer(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    auto& source = *static_cast<ZipEntrySource*>(self);
    if (command == ZIP_SOURCE_SUPPORTS) return ZIP_SOURCE_SUPPORTS_READABLE;
    if (command == ZIP_SOURCE_READ) return source.read(static_cast<char*>(data), size);
    if (command != ZIP_SOURCE_STAT) return 0;
    *static_cast<zip_stat_t*>(data) = source.stat_;
    return sizeof(zip_stat_t);
  }

 private:
  zip_int64_t read(char* data, std::size_t size) {
    if (pieces_->empty()) return 0;
    const std::size_t copied = pieces_->front().deflated.copy(data, size, taken_);
    taken_ += copied;
    if (taken_ == pieces_->front().deflated.size()) {
      pieces_->pop_front();
      taken_ = 0;
    }
    return static_cast<zip_int64_t>(copied);
  }

  std::deque<ZipEntry::Piece>* pieces_;
  std::size_t taken_ = 0;
  zip_stat_t stat_{};
};

ZipEntry::ZipEntry(std::string path, std::string_view bytes) : path_(std::move(path)) {
  append(bytes);
}

/// A piece ends on a whole byte and refers to no other, so pieces can be joined in any order.
ZipEntry::Piece ZipEntry::piece_of(std::string_view bytes) {
  z_stream stream{};
  require_zip(deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) ==
              Z_OK);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
  constexpr std::size_t room_for_the_flush = 16;
  std::string out(deflateBound(&stream, bytes.size()) + room_for_the_flush, '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  const auto crc = static_cast<std::uint32_t>(crc32(0, stream.next_in, stream.avail_in));
  require_zip(deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0);
  return {out.substr(0, stream.total_out), bytes.size(), crc};
}

void ZipEntry::append(std::string_view bytes) {
  constexpr std::size_t piece_bytes = std::size_t{1} << 18U;
  const std::size_t first = pieces_.size();
  pieces_.resize(first + ((bytes.size() + piece_bytes - 1) / piece_bytes));
  in_parallel(pieces_.size() - first, [&](std::size_t i) {
    pieces_[first + i] = piece_of(bytes.substr(i * piece_bytes, piece_bytes));
  });
}

void ZipEntry::prepend(std::string_view bytes) {
  pieces_.push_front(piece_of(bytes));
}

void write_zip(std::vector<ZipEntry> entries, const ByteSink& sink) {
  std::deque<ZipEntrySource> sources;
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  require_zip(memory != nullptr);
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zip(archive != nullptr);
  zip_source_keep(memory.get());
  for (ZipEntry& entry : entries) {
    zip_source_t* source =
        zip_source_function(archive.get(), ZipEntrySource::answer, &sources.emplace_back(entry));
    const zip_int64_t index =
        zip_file_add(archive.get(), entry.path_.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    constexpr zip_uint16_t first_of_2000 = (20U << 9U) | (1U << 5U) | 1U;
    const zip_uint32_t mode = entry.executable ? 0100755U : 0100644U;
    require_zip(index >= 0 &&
                zip_file_set_dostime(archive.get(), index, 0, first_of_2000, 0) == 0 &&
                zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                                 mode << 16U) == 0);
  }
  require_zip(zip_close(archive.get()) == 0);
  std::ignore = archive.release();

  require_zip(zip_source_open(memory.get()) == 0);
  std::string piece(std::size_t{1} << 20U, '\0');
  while (const zip_int64_t size = zip_source_read(memory.get(), piece.data(), piece.size())) {
    require_zip(size > 0);
    sink({piece.data(), static_cast<std::size_t>(size)});
  }
}

}  // namespace railwright
