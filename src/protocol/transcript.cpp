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

void split(std::string_view typed, int line, std::vector<Word>& words) {
  std::string text = fold(typed);
  text.resize(std::min(text.find('#'), text.size()));
  for (std::size_t i = 0; i < text.size(); ++i) {  // A dash separates, unless it is a minus sign.
    if (text[i] == '-' && !is_digit(text[i + 1])) text[i] = ' ';
  }
  for (std::string_view left = trimmed(text, kIsSeparator); !left.empty();) {
    words.push_back({std::string(take_word(left, kIsSeparator)), line});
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

  // A line of prose, with no point in it and more to follow.
  bool at_heading() const {
    const auto line = rest_of_line();
    const auto is_point = [](const Word& word) { return names_point(word.text); };
    return next_ + line.size() < words_.size() && !keyword(upcoming()) &&
           std::ranges::any_of(line, is_prose) && std::ranges::none_of(line, is_point);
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
    if (++next_ == words_.size()) throw InputError("a move number needs a move");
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
