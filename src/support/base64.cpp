// Encodes and decodes base64 with OpenSSL.

#include "support/base64.hpp"

#include <vector>

#include <openssl/evp.h>

namespace railwright {

std::string to_base64(std::string_view bytes) {
  const std::vector<unsigned char> plain(bytes.begin(), bytes.end());
  std::vector<unsigned char> digits(((plain.size() + 2) / 3 * 4) + 1);
  EVP_EncodeBlock(digits.data(), plain.data(), static_cast<int>(plain.size()));
  return {digits.begin(), digits.end() - 1};
}

std::optional<std::string> from_base64(std::string digits) {
  std::erase_if(digits,
                [](char letter) { return letter == '=' || letter == '\n' || letter == '\r'; });
  // The library decodes whole groups of four digits, and 'A' stands for six bits of zero.
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  const std::vector<unsigned char> encoded(digits.begin(), digits.end());
  std::vector<unsigned char> bytes(encoded.size());
  if (EVP_DecodeBlock(bytes.data(), encoded.data(), static_cast<int>(encoded.size())) < 0)
    return std::nullopt;
  return std::string(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size));
}

}  // namespace railwright
