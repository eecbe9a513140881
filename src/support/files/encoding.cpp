// Decodes the encodings that files are saved in.

#include "support/files/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include <iconv.h>

#include "support/diagnostics/diagnostics.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text((bytes.size() * 3) + 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0) return "UTF-16LE";
  if (bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0) return "UTF-16BE";
  return nullptr;
}

[[noreturn]] void refuse_as_binary(const std::string& file, int line) {
  refuse(Code::file_unreadable, "the file holds bytes that are not text",
         "Save it as plain text in UTF-8.", {}, {file, line, 0});
}

/// Whether the bytes are ASCII text with Unix line ends, which needs no decoding. Whole blocks are
/// tested at a time, so that the compiler uses vector instructions.
bool is_plain_text(std::string_view bytes) {
  const auto is_other = [](char c) {
    return static_cast<signed char>(c) < ' ' && c != '\n' && c != '\t';
  };
  constexpr std::size_t block = 256;
  for (; bytes.size() >= block; bytes.remove_prefix(block)) {
    std::uint8_t others = 0;
    for (std::size_t i = 0; i < block; ++i) others |= static_cast<std::uint8_t>(is_other(bytes[i]));
    if (others != 0) return false;
  }
  return std::ranges::none_of(bytes, is_other);
}

/// The last byte of the terminal's escape sequence that starts at `at`: a colour or a title.
std::size_t end_of_escape(std::string_view bytes, std::size_t at) {
  const std::string_view rest = bytes.substr(at + 1, 256);
  std::size_t length = 0;
  if (rest.starts_with('[')) length = rest.find_first_not_of("0123456789;?", 1);
  if (rest.starts_with(']')) length = rest.find('\a');
  if (rest.starts_with('(')) length = 1;
  return length < rest.size() ? at + 1 + length : at;
}

}  // namespace

std::string plain_spaces(std::string text) {
  for (const char* mark : {"\uFEFF", "\u200B"}) text = replace_all(std::move(text), mark, "");
  for (const char* space : {"\u00A0", "\u202F", "\u2009"})
    text = replace_all(std::move(text), space, " ");
  return text;
}

std::string decode_terminal_text(std::string bytes, const std::string& file) {
  if (wide_encoding(bytes) != nullptr) return decode_text(std::move(bytes), file);
  const std::string_view start = std::string_view(bytes).substr(0, 64);
  if (start.starts_with("\x1F\x8B") || start.find('\0') != std::string_view::npos)
    refuse_as_binary(file, 1);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char c = bytes[i];
    if (c == '\x1B') {
      i = end_of_escape(bytes, i);
    } else if (c == '\b' && kept > 0 && bytes[kept - 1] != '\n') {
      --kept;
    } else if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\r' || c == '\t') {
      bytes[kept++] = c;
    }
  }
  bytes.resize(kept);
  return decode_text(std::move(bytes), file);
}

std::string decode_text(std::string bytes, const std::string& file) {
  if (is_plain_text(bytes)) return bytes;
  const char* wide = wide_encoding(bytes);
  if (wide != nullptr || std::ranges::any_of(bytes, [](char c) { return (c & 0x80) != 0; })) {
    std::optional<std::string> text = to_utf8(bytes, wide != nullptr ? wide : "UTF-8");
    if (!text && wide == nullptr) text = to_utf8(bytes, "WINDOWS-1252");
    if (!text) refuse_as_binary(file, 1);
    bytes = plain_spaces(std::move(*text));
  }
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end-of-file mark of DOS.
  bytes = replace_all(replace_all(std::move(bytes), "\r\r\n", "\n"), "\r\n", "\n");
  std::ranges::replace(bytes, '\r', '\n');
  const auto control = std::ranges::find_if(
      bytes, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; });
  if (control != bytes.end()) {
    refuse_as_binary(file, static_cast<int>(std::count(bytes.begin(), control, '\n')) + 1);
  }
  return bytes;
}

}  // namespace railwright
