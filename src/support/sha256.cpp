// SHA-256, from OpenSSL.

#include "support/sha256.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

namespace railwright {

namespace {

void require_hashed(bool done) {
  if (!done) throw std::runtime_error("OpenSSL could not compute a SHA-256");
}

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require_hashed(context_ && EVP_DigestInit_ex(static_cast<EVP_MD_CTX*>(context_.get()),
                                               EVP_sha256(), nullptr) == 1);
}

void Sha256::add(std::string_view bytes) {
  require_hashed(
      EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), bytes.size()) == 1);
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  require_hashed(
      EVP_DigestFinal_ex(static_cast<EVP_MD_CTX*>(context_.get()), digest.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_of(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

}  // namespace railwright
