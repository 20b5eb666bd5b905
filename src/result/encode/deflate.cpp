#include "result/encode/deflate.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace jouseki::result::deflate {
namespace {

// The length in bits of each symbol's code, or 0 if it has none.
using Lengths = std::vector<int>;

constexpr int kEndSymbol = 256;
constexpr int kRepeatSymbol = 16;  // In a header: the last length again, 3 to 6 times.

// From pairs of a number of symbols and their length.
Lengths lengths(std::initializer_list<std::pair<int, int>> groups) {
  Lengths all;
  for (const auto& [symbols, bits] : groups) all.insert(all.end(), symbols, bits);
  return all;
}

// The canonical Huffman code (RFC 1951, 3.2.2), with each code reversed, as it is sent.
std::vector<Bits> huffman(const Lengths& lengths) {
  std::vector<Bits> codes(lengths.size());
  std::uint64_t next = 0;
  for (int bits = 1; bits <= 15; ++bits, next *= 2) {
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (lengths[symbol] != bits) continue;
      for (int i = bits - 1; i >= 0; --i) codes[symbol] = codes[symbol] + Bits{next >> i & 1, 1};
      ++next;
    }
  }
  return codes;
}

// The zlib header, and the start of a final block that declares these codes (RFC 1951, 3.2.7).
std::vector<Bits> header(Lengths symbols, const Lengths& distances) {
  const Lengths of_lengths = lengths({{15, 4}, {1, 0}, {1, 4}, {2, 0}});
  std::vector<Bits> bits = {{0x0178, 16},
                            {1, 1},
                            {2, 2},
                            {symbols.size() - 257, 5},
                            {distances.size() - 1, 5},
                            {of_lengths.size() - 4, 4}};
  for (const int symbol : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}) {
    bits.push_back({static_cast<std::uint64_t>(of_lengths[symbol]), 3});
  }
  const std::vector<Bits> code = huffman(of_lengths);
  symbols.insert(symbols.end(), distances.begin(), distances.end());
  for (std::size_t i = 0; i < symbols.size();) {
    std::size_t same = 0;
    while (i > 0 && same < 6 && i + same < symbols.size() && symbols[i + same] == symbols[i - 1]) {
      ++same;
    }
    bits.push_back(same >= 3 ? code[kRepeatSymbol] + Bits{same - 3, 2} : code[symbols[i]]);
    i += same >= 3 ? same : 1;
  }
  return bits;
}

// Lengths and distances are a symbol for a range of values, and extra bits for the offset in it.
// The first 2 * `group` symbols take no extra bit, and each further `group` take one more.
template <std::size_t N>
void spell_out(std::array<Bits, N>& table, std::size_t value, int group,
               const std::vector<Bits>& symbols) {
  for (int symbol = 0; symbol < std::ssize(symbols); ++symbol) {
    const int extra = std::max(0, symbol / group - 1);
    for (std::uint64_t offset = 0; offset >> extra == 0 && value < N; ++offset) {
      table[value++] = symbols[symbol] + Bits{offset, extra};
    }
  }
}

// The points and the end of the block take the room of 256 codes of `literal_bits`. The lengths
// must fill the rest exactly, as readers refuse a code with gaps.
Code make_code(int literal_bits, const Lengths& matches, const Lengths& distances) {
  constexpr int kSpare = 256 - (kLiterals + 1);
  Lengths symbols = lengths({{kSpare, literal_bits - 1},
                             {kLiterals - kSpare, literal_bits},
                             {kEndSymbol - kLiterals, 0},
                             {1, literal_bits}});
  symbols.insert(symbols.end(), matches.begin(), matches.end());
  const std::vector<Bits> codes = huffman(symbols);

  Code code;
  code.header = header(symbols, distances);
  std::copy_n(codes.begin(), kLiterals, code.literal.begin());
  code.end = codes[kEndSymbol];
  spell_out(code.length, kShortestMatch, 4, {codes.begin() + kEndSymbol + 1, codes.end()});
  code.length[kLongestMatch] = codes.back();  // It has a symbol to itself.
  spell_out(code.distance, 1, 2, huffman(distances));
  return code;
}

// Shortest for 35 to 130 bytes, which is how many children most parents have.
Lengths family_sizes() { return lengths({{8, 7}, {8, 6}, {8, 5}, {4, 7}, {1, 5}}); }

}  // namespace

const Code& long_runs_code() {
  static const Code kCode = make_code(10, lengths({{24, 7}, {4, 6}, {1, 1}}), {1, 1});
  return kCode;
}

const Code& short_runs_code() {
  static const Code kCode = make_code(9, family_sizes(), {1, 1});
  return kCode;
}

const Code& lists_code() {
  static const Code kCode =
      make_code(9, family_sizes(), lengths({{4, 6}, {4, 5}, {2, 4}, {5, 3}, {1, 4}}));
  return kCode;
}

}  // namespace jouseki::result::deflate
