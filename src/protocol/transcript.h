// Transcripts: an opening's steps as words, such as "h8 h9 i9 keep i8 declare 2 swap offer g7 g9".
//
// Reading knows no rule, so it finds only words that are no step. The referee finds illegal ones.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/machine.h"

namespace jouseki::protocol {

// In bytes.
inline constexpr std::size_t kLongestTranscript = 1 << 16;

struct Transcript {
  std::vector<Step> steps;
  // The lines of prose above the first step, which were skipped.
  std::vector<std::string> heading;
};

// Takes any letter case and separators, numbered moves or steps, and comments from # to the end of
// a line. Throws InputError for a word that is no step, and for "Swap: -" and its like.
Transcript parse_transcript(std::string_view text, Board board);

// Such as "h8" or "offer g7 g9".
std::string to_string(const Step& step, Board board);
// Such as "h8 h9 i9 swap".
std::string to_string(const std::vector<Step>& steps, Board board);
// Such as "g7 g9".
std::string to_string(const std::vector<Point>& points, Board board);

}  // namespace jouseki::protocol
