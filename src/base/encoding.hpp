#pragma once

#include <string>

#include "base/bytes.hpp"

namespace rigwright {

/// A text file as valid UTF-8 with `\n` line ends, however it was saved: UTF-8 or UTF-16 with or
/// without a byte-order mark, or UTF-32 with one, and with CRLF or CR. A byte that is not UTF-8 is
/// read as Latin-1.
[[nodiscard]] std::string decode_text(ByteView bytes);

}  // namespace rigwright
