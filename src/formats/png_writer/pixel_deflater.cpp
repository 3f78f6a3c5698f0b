#include "formats/png_writer/pixel_deflater.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace rigwright {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t kEndOfBlock = 256, kSymbols = 286, kLongestMatch = 258, kLongestCode = 15;
constexpr std::size_t kTokensInBlock = 1U << 16U;

using SymbolCounts = std::array<std::uint32_t, kSymbols>;

/// Bits in the order that they are sent, from the lowest.
struct Bits {
  std::uint32_t value = 0, count = 0;

  [[nodiscard]] Bits then(Bits next) const {
    return {value | next.value << count, count + next.count};
  }
};

/// A Huffman code is sent from its highest bit.
Bits code_bits(std::uint32_t code, std::uint32_t length) {
  Bits bits{0, length};
  for (std::uint32_t i = 0; i < length; ++i) bits.value = bits.value << 1U | (code >> i & 1U);
  return bits;
}

/// The symbol and the extra bits of section 3.2.5.
std::pair<std::uint32_t, Bits> symbol_of_length(std::uint32_t length) {
  if (length == kLongestMatch) return {kSymbols - 1, {}};
  const std::uint32_t excess = length - 3;
  const auto extra = static_cast<std::uint32_t>(std::bit_width(excess >> 3U));
  return {kEndOfBlock + 1 + 4 * extra + (excess >> extra), {excess % (1U << extra), extra}};
}

/// Huffman's, for two symbols or more. While a code is too long, rare symbols are made less rare.
SymbolCounts code_lengths(const SymbolCounts& counts) {
  std::vector<std::uint32_t> leaves;
  for (std::uint32_t symbol = 0; symbol < kSymbols; ++symbol) {
    if (counts[symbol] > 0) leaves.push_back(symbol);
  }
  std::ranges::sort(leaves, {}, [&](std::uint32_t s) { return counts[s] * kSymbols + s; });
  const std::size_t size = leaves.size(), root = 2 * size - 2;
  for (std::uint32_t least = 1;; least *= 2) {
    std::vector<std::uint32_t> weights(root + 1), parents(root + 1), depths(root + 1);
    for (std::size_t i = 0; i < size; ++i) weights[i] = std::max(counts[leaves[i]], least);
    // Branches are made in order of weight, so the lightest node heads one of two queues.
    for (std::size_t leaf = 0, branch = size, made = size; made <= root; ++made) {
      for (int child = 0; child < 2; ++child) {
        const bool is_leaf = leaf < size && (branch == made || weights[leaf] <= weights[branch]);
        const std::size_t lightest = is_leaf ? leaf++ : branch++;
        weights[made] += weights[lightest];
        parents[lightest] = static_cast<std::uint32_t>(made);
      }
    }
    for (std::size_t i = root; i-- > 0;) depths[i] = depths[parents[i]] + 1;
    if (std::ranges::max(depths) > kLongestCode) continue;
    SymbolCounts lengths{};
    for (std::size_t i = 0; i < size; ++i) lengths[leaves[i]] = depths[i];
    return lengths;
  }
}

/// What each token, and the end of the block, is sent as.
std::vector<Bits> token_codes(const SymbolCounts& lengths) {
  std::vector<Bits> symbols(kSymbols);
  for (std::uint32_t length = 1, code = 0; length <= kLongestCode; ++length, code *= 2) {
    for (std::uint32_t symbol = 0; symbol < kSymbols; ++symbol) {
      if (lengths[symbol] == length) symbols[symbol] = code_bits(code++, length);
    }
  }
  std::vector<Bits> codes = symbols;
  codes.resize(kEndOfBlock + kLongestMatch + 1);
  constexpr Bits kOnlyDistance{0, 1};
  for (std::uint32_t length = 3; length <= kLongestMatch; ++length) {
    const auto [symbol, extra] = symbol_of_length(length);
    codes[kEndOfBlock + length] = symbols[symbol].then(extra).then(kOnlyDistance);
  }
  return codes;
}

SymbolCounts count_symbols(std::span<const std::uint16_t> tokens) {
  std::array<std::uint32_t, kEndOfBlock + kLongestMatch + 1> uses{};
  for (const std::uint16_t token : tokens) ++uses[token];
  SymbolCounts counts{};
  std::copy_n(uses.begin(), kEndOfBlock + 1, counts.begin());
  for (std::uint32_t length = 3; length <= kLongestMatch; ++length) {
    counts[symbol_of_length(length).first] += uses[kEndOfBlock + length];
  }
  // A block that only ends still needs a whole tree.
  ++counts[0];
  return counts;
}

/// The header of section 3.2.7. Each length from 0 to 15 is sent as four bits.
std::vector<Bits> block_header(const SymbolCounts& lengths, bool is_last) {
  constexpr std::array<std::uint32_t, 4> kDistanceLengths{0, 0, 0, 1};
  constexpr std::uint32_t kDynamic = 2, kLengthSymbols = 19, kRepeatSymbols = 3;
  std::vector<Bits> header{{is_last ? 1U : 0U, 1},
                           {kDynamic, 2},
                           {kSymbols - 257, 5},
                           {kDistanceLengths.size() - 1, 5},
                           {kLengthSymbols - 4, 4}};
  for (std::uint32_t i = 0; i < kLengthSymbols; ++i) {
    header.push_back({i < kRepeatSymbols ? 0U : 4U, 3});
  }
  for (const std::uint32_t length : lengths) header.push_back(code_bits(length, 4));
  for (const std::uint32_t length : kDistanceLengths) header.push_back(code_bits(length, 4));
  return header;
}

}  // namespace

PixelDeflater::PixelDeflater(Bytes& out) : out_(out) { out_.insert(out_.end(), {0x78, 0x01}); }

void PixelDeflater::add_byte(std::uint8_t byte) {
  tokens_.push_back(byte);
  checksum_.add(byte);
}

[[gnu::flatten]] void PixelDeflater::add_pixels(std::span<const std::uint32_t> pixels) {
  // They fill two of the longest matches.
  constexpr std::size_t kMostRepeats = 129;
  for (std::size_t i = 0; i < pixels.size();) {
    if (tokens_.size() >= kTokensInBlock) write_block(false);
    const std::uint32_t pixel = pixels[i];
    if (i == 0 || pixel != pixels[i - 1]) {
      for (const std::uint32_t shift : {0U, 8U, 16U, 24U}) add_byte(pixel >> shift & 0xFFU);
      ++i;
      continue;
    }
    const std::size_t first = i, end = std::min(i + kMostRepeats, pixels.size());
    while (i < end && pixels[i] == pixel) ++i;
    add_repeats(pixel, i - first);
  }
}

void PixelDeflater::add_repeats(std::uint32_t pixel, std::size_t count) {
  const std::size_t length = 4 * count;
  if (length > kLongestMatch) tokens_.push_back(kEndOfBlock + length / 2);
  tokens_.push_back(kEndOfBlock + (length > kLongestMatch ? length / 2 : length));
  checksum_.add_repeats(pixel, count);
}

void PixelDeflater::write_block(bool is_last) {
  tokens_.push_back(kEndOfBlock);
  const SymbolCounts lengths = code_lengths(count_symbols(tokens_));
  const std::vector<Bits> header = block_header(lengths, is_last), codes = token_codes(lengths);
  std::size_t size = out_.size();
  // No token takes more than three bytes, and the whole window is stored each time.
  out_.resize(size + header.size() + 3 * tokens_.size() + sizeof window_);
  const auto put = [&, bytes = out_.data()](Bits bits) {
    const std::uint64_t window = window_ | std::uint64_t{bits.value} << held_;
    const std::uint32_t held = held_ + bits.count;
    std::memcpy(bytes + size, &window, sizeof window);
    size += held / 8;
    window_ = window >> (held - held % 8);
    held_ = held % 8;
  };
  std::ranges::for_each(header, put);
  for (const std::uint16_t token : tokens_) put(codes[token]);
  out_.resize(size);
  tokens_.clear();
  checksum_.reduce();
}

void PixelDeflater::finish() {
  write_block(true);
  if (held_ > 0) out_.push_back(static_cast<std::uint8_t>(window_));
  for (const std::uint8_t byte : checksum_.stored()) out_.push_back(byte);
}

}  // namespace rigwright
