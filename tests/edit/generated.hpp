#pragma once

#include <cstdlib>
#include <string>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {

/// Expects a file of the checkout to hold `generated`. With RIGWRIGHT_UPDATE_DOCS it is rewritten.
inline void expect_current(const std::string& file, const std::string& generated) {
  if (std::getenv("RIGWRIGHT_UPDATE_DOCS")) write_file(source_path(file), bytes_of(generated));
  EXPECT_TRUE(decode_text(must(read_file(source_path(file)))) == generated)
      << file << " is out of date; run this test with RIGWRIGHT_UPDATE_DOCS=1";
}

}  // namespace rigwright
