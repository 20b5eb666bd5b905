#include "protocol/transcript.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include "base/text.h"
#include "base/units.h"
#include "board/move_words.h"
#include "jouseki/error.h"

namespace jouseki::protocol {
namespace {

constexpr auto kIsSeparator = is_among(" ,;.:/|()[]\"'`");
constexpr std::array kKeywords = {Action::swap, Action::keep, Action::declare, Action::offer,
                                  Action::pick};

struct Word {
  std::string text;  // folded
  int line;
  std::string before;  // the separators since the last word on its line
  std::string after;   // those up to the next word on its line
};

std::optional<Action> keyword(std::string_view word) {
  for (const Action action : kKeywords) {
    if (word == name_of(action)) return action;
  }
  return {};
}

// Whether the word has too many letters to be a mistyped point, such as "hh8", "8h" or one in
// Cyrillic.
bool is_prose(const Word& word) {
  return std::ranges::count_if(word.text, std::not_fn(is_digit)) > 2 && !keyword(word.text);
}

// Whether a line of prose has something that may be a move, however it is spelled: "黑h8",
// "black: h 8", "black 7,7" or "centre". To skip that would give each stone the wrong colour.
bool may_hold_a_move(std::string_view line) {
  constexpr std::array kCentre = {"centre", "center", "tengen", "天元", "центр"};
  const std::string text = fold(line.substr(0, line.find('#')));
  if (std::ranges::any_of(kCentre, [&](auto word) { return text.find(word) != text.npos; })) {
    return true;
  }
  // Its outline has a '0' for a digit, and an 'a' for a letter that may name a column in some
  // alphabet. Other letters are 'z', so that "Swap2" is a heading.
  std::string outline = " ";
  for (const char32_t c : decode_utf8(text)) {
    const auto is_in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    outline += is_in(U'a', U'o') || is_in(U'à', U'ԯ') ? 'a'
               : is_in(U'p', U'z')                     ? 'z'
               : is_in(U'0', U'9')                     ? '0'
               : c == U','                             ? ','
                                                       : ' ';
  }
  outline += ' ';
  std::string spaced = outline;
  std::ranges::replace(spaced, ',', ' ');
  constexpr std::array kPoints = {"a0 ", "a00 ", "a0a", "a00a", " a 0 ", " a 00 ", " 0a ", " 00a "};
  constexpr std::array kPairs = {"0,0", " 0, 0 ", " 00, 0 ", " 0, 00 ", " 00, 00 ", " 0 0 "};
  return std::ranges::any_of(kPoints,
                             [&](auto point) { return spaced.find(point) != spaced.npos; }) ||
         std::ranges::any_of(kPairs, [&](auto pair) { return outline.find(pair) != outline.npos; });
}

// Whether the marks around "swap" or "keep" make it a field of a form, which is empty or has a
// dash for "no": "Swap: -", "| swap | |" or "[ ] swap". Punctuation, brackets around the word, and
// a separator that also stands before it, do not.
bool is_a_field(const Word& word, bool ends_line) {
  std::string before = word.before;
  std::erase(before, ' ');
  if (before.ends_with("[]") || before.ends_with("()")) return true;
  std::string_view marks = after_all(after_all(word.after, is_among(")]\"'`.")), is_among(" ,;"));
  marks = before_all(marks, is_among(ends_line ? " " : " ([\"'`"));
  if (marks.empty()) return false;
  const bool separator = marks.size() == 1 && is_among("-/:|")(marks[0]) && before.ends_with(marks);
  return !separator || (ends_line && marks != "|");
}

void split(std::string_view typed, int line, std::vector<Word>& words) {
  std::string marked = fold(typed);
  marked.resize(std::min(marked.find('#'), marked.size()));
  std::string text = marked;
  for (std::size_t i = 0; i < text.size(); ++i) {  // A dash separates, unless it is a minus sign.
    if (text[i] == '-' && !is_digit(text[i + 1])) text[i] = ' ';
  }
  std::string_view left = text;
  const auto take_marks = [&] {
    const std::size_t start = text.size() - left.size();
    left = after_all(left, kIsSeparator);
    return marked.substr(start, text.size() - left.size() - start);
  };
  std::string marks = take_marks();
  // A dash on a line of its own answers the word above it.
  if (left.empty() && trimmed(marks) == "-" && !words.empty()) words.back().after += '-';
  while (!left.empty()) {
    Word word{std::string(take_word(left, kIsSeparator)), line, marks, take_marks()};
    marks = word.after;
    words.push_back(std::move(word));
  }
}

class Reader {
 public:
  Reader(std::string_view text, Board board) : board_(board) {
    for (std::size_t at = 0; at < text.size();) {
      const auto end = std::min(text.find('\n', at), text.size());
      lines_.push_back(text.substr(at, end - at));
      split(lines_.back(), static_cast<int>(lines_.size()), words_);
      at = end + 1;
    }
  }

  Transcript read() {
    Transcript transcript;
    while (at_heading()) transcript.heading.push_back(take_line());
    try {
      while (next_ < words_.size()) {
        skip_numbering(transcript.steps);
        transcript.steps.push_back(take_step());
      }
    } catch (const InputError& error) {
      if (lines_.size() == 1) throw;
      const Word& word = words_[next_ - 1];
      throw InputError(fmt::format("line {}: {}{}", word.line, error.what(),
                                   is_prose(word) ? "; a remark needs a # before it" : ""));
    }
    return transcript;
  }

 private:
  std::string_view upcoming() const {
    return next_ < words_.size() ? words_[next_].text : std::string_view();
  }

  std::span<const Word> rest_of_line() const {
    const auto rest = std::span(words_).subspan(next_);
    const auto later = [&](const Word& word) { return word.line != rest.front().line; };
    return {rest.begin(), std::ranges::find_if(rest, later)};
  }

  // Whether the word that was taken last is the last of its line.
  bool at_end_of_line() const {
    return next_ == words_.size() || words_[next_].line != words_[next_ - 1].line;
  }

  // A line of prose, with no move in it and more to follow.
  bool at_heading() const {
    const auto line = rest_of_line();
    const auto is_point = [](const Word& word) { return names_point(word.text); };
    return next_ + line.size() < words_.size() && !keyword(upcoming()) &&
           std::ranges::any_of(line, is_prose) && std::ranges::none_of(line, is_point) &&
           !may_hold_a_move(lines_[line.front().line - 1]);
  }

  std::string take_line() {
    const auto line = rest_of_line();
    next_ += line.size();
    return std::string(lines_[line.front().line - 1]);
  }

  // Skips a number that is the next stone's or the next step's, since people number either.
  void skip_numbering(const std::vector<Step>& steps) {
    const std::string_view word = upcoming();

    const auto stones = std::ranges::count(steps, Action::place, &Step::action) +
                        std::ranges::count(steps, Action::pick, &Step::action);
    if (word != std::to_string(stones + 1) && word != std::to_string(steps.size() + 1)) return;
    // A bare number at the end of a line belongs to the step before it, as in "swap 4".
    const Word& number = words_[next_];
    const bool follows_step = next_ > 0 && words_[next_ - 1].line == number.line;
    ++next_;
    const bool trails = follows_step && at_end_of_line() && trimmed(number.after).empty();
    if (next_ == words_.size() || trails) throw InputError("a move number needs a move");
  }

  Step take_step() {
    const std::string& word = words_[next_++].text;
    if (names_point(word)) return {.action = Action::place, .point = board_.parse(word)};
    const std::optional<Action> action = keyword(word);
    if (!action) {
      throw InputError(
          fmt::format("{} is not a step; write a point such as {}, swap, keep, "
                      "declare N, offer POINT... or pick POINT",
                      quote(word), board_.name(board_.centre())));
    }
    if (action == Action::swap || action == Action::keep) check_choice(words_[next_ - 1]);
    Step step{*action};
    if (action == Action::declare) step.number = take_number();
    if (action == Action::pick) {
      if (!names_point(upcoming())) throw InputError("'pick' needs a point after it");
      step.point = take_point();
    }
    while (action == Action::offer && names_point(upcoming())) {
      step.offered.push_back(take_point());
    }
    return step;
  }

  void check_choice(const Word& word) const {
    if (!is_a_field(word, at_end_of_line())) return;
    throw InputError(
        fmt::format("{} may or may not be a swap; write just 'swap', or 'keep' for none",
                    quote(trimmed(word.before + word.text + word.after))));
  }

  Point take_point() { return board_.parse(words_[next_++].text); }

  int take_number() {
    const auto number = parse_number<int>(upcoming());
    if (!number) throw InputError("'declare' needs a number of stones after it, as in 'declare 2'");
    ++next_;
    return *number;
  }

  Board board_;
  std::vector<std::string_view> lines_;
  std::vector<Word> words_;
  std::size_t next_ = 0;
};

}  // namespace

Transcript parse_transcript(std::string_view text, Board board) {
  if (text.size() > kLongestTranscript) {
    throw InputError("a transcript is one opening, of at most " +
                     counted(kLongestTranscript, "byte"));
  }
  return Reader(text, board).read();
}

std::string to_string(const Step& step, Board board) {
  std::string word(name_of(step.action));
  switch (step.action) {
    case Action::place:
      return board.name(step.point);
    case Action::declare:
      return fmt::format("{} {}", word, step.number);
    case Action::offer:
      return step.offered.empty() ? word : word + ' ' + to_string(step.offered, board);
    case Action::pick:
      return word + ' ' + board.name(step.point);
    default:
      return word;
  }
}

std::string to_string(const std::vector<Step>& steps, Board board) {
  std::string text;
  for (const Step& step : steps) text += (text.empty() ? "" : " ") + to_string(step, board);
  return text;
}

std::string to_string(const std::vector<Point>& points, Board board) {
  std::string text;
  for (const Point point : points) text += (text.empty() ? "" : " ") + board.name(point);
  return text;
}

}  // namespace jouseki::protocol
