#include "cli/options/selection_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "ability/knowledge.h"
#include "base/text.h"
#include "base/typed_error.h"
#include "base/units.h"
#include "cli/hints.h"
#include "import/reading.h"
#include "jouseki/count.h"
#include "scoring/store.h"

namespace jouseki::cli {
namespace {

// Reads A:B, of which either end may be left out. `example` completes a message.
template <class First, class Last>
void read_ends(const std::string& text, First& first, Last& last, std::string_view example) {
  const std::string folded = fold(text);
  const auto colon = folded.find(':');
  if (colon == folded.npos) {
    throw InputError(fmt::format("{} is not a range such as {}", quote(text), example));
  }
  if (colon > 0) read_value(folded.substr(0, colon), first);
  if (colon + 1 < folded.size()) read_value(folded.substr(colon + 1), last);
}

template <class Number>
std::string text_of(const std::optional<Number>& end) {
  return end ? std::to_string(*end) : "";
}

std::string lengths_of(const Rule& rule) {
  std::string text;
  for (const Ending& ending : rule.endings()) {
    if (!text.empty()) text += &ending == &rule.endings().back() ? " or " : ", ";
    text += std::to_string(ending.moves());
  }
  return text;
}

void check_rows(const Rule& rule, const select::FilterOptions& filter) {
  if (filter.moves && rule.ending(*filter.moves) == nullptr) {
    throw InputError(fmt::format("{} has no ending of that length; --moves can be {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  if (!filter.rows) return;
  const std::uint64_t last = filter.rows->last.value_or(filter.rows->first);
  if (last < filter.rows->first) {
    throw InputError("--rows ends before it starts; A:B is the rows from A up to B");
  }
  if (!filter.moves && rule.endings().size() > 1) {
    throw InputError(fmt::format("rows count within one ending, and {} has several; add --moves {}",
                                 rule.to_string(), lengths_of(rule)));
  }
  const Ending& ending = *rule.ending(filter.moves.value_or(rule.moves()));
  if (const std::uint64_t rows = count(ending).variants; last > rows) {
    throw InputError(
        fmt::format("--rows goes past the end: {} has the rows 0:{}", ending.to_string(), rows));
  }
}

Position read_after(const std::string& text, const Rule& rule) {
  Position position(rule.board());
  try {
    position = Position::parse(text, rule.board());
  } catch (const InputError& error) {
    throw InputError(std::string("--after: ") + error.what());
  }
  if (position.size() == 0) throw InputError("--after needs at least one move, such as h8");
  const auto passes = [&](const Ending& ending) {
    return !rules::Through(ending, position).images().empty();
  };
  if (std::ranges::any_of(rule.endings(), passes)) return position;
  throw InputError(fmt::format("--after: no opening under {} passes through {}", rule.to_string(),
                               position.to_string()));
}

// A rule ends after two to five moves by an offer, and otherwise only at its full length.
Rule rule_that_has(const scores::Table& scores, Board board, const std::string& name) {
  std::set<int> lengths;
  scores.for_each([&](Key key, const scores::Score&) { lengths.insert(stones_in(key)); });
  if (lengths.empty()) throw InputError(printable(name) + " has no scores");
  const int longest = *lengths.rbegin();
  Rule::Offers offers{};
  for (const int moves : lengths) {
    if (moves == longest) break;
    if (moves < 2 || moves - 2 >= std::ssize(offers)) {
      throw InputError(
          fmt::format("{0} has positions of {1} and of {2}, which no one rule has. Give a rule in "
                      "its place, and "
                      "add --ratings {0} --score :",
                      printable(shell_word(name)), counted(moves, "move"), longest));
    }
    offers[moves - 2] = 1;
  }
  return Rule(Ending(std::vector(longest, board.size()), board), offers);
}

}  // namespace

select::Source SelectionOptions::open(const std::string& name, std::optional<Board> board) {
  // People name a store after its rule, and it has only a few of that rule's variants.
  std::optional<scoring::Store> store =
      select::rule_named(name, board) ? std::nullopt : scoring::Store::open(name);
  if (!store) return select::Source::open(name, board);
  const auto [own_board, ruleset, engine, arguments] = store->subject();
  if (board && *board != own_board) {
    throw TypedError(select::OtherBoard(), fmt::format("{0} is for the {1}x{1} board",
                                                       printable(name), own_board.size()));
  }
  score_files::check_ruleset(printable(name), ruleset, score_files_.ruleset.value_or(ruleset));
  score_files_.usual_ruleset = ruleset;
  stored_ = store->read();
  return select::Source(rule_that_has(*stored_, own_board, name));
}

// Any files of scores go over the store's.
void SelectionOptions::add_stored() {
  std::vector<Key> keys;
  stored_->for_each([&](Key key, const scores::Score&) {
    if (!filter_.only || std::ranges::binary_search(*filter_.only, key)) keys.push_back(key);
  });
  std::ranges::sort(keys);
  filter_.only = std::move(keys);
  stored_->overlay(std::move(scores_));
  scores_ = std::move(*stored_);
  filter_.scores = &scores_;
}

void SelectionOptions::declare(Options& options) {
  const auto read_rows = [this](const std::string& text) {
    select::RowRange& rows = filter_.rows.emplace(select::RowRange());
    read_ends(text, rows.first, rows.last, "0:1000, which leaves out row 1000");
  };
  const auto read_score = [this](const std::string& text) {
    select::ScoreRange& range = filter_.score.emplace();
    read_ends(text, range.least, range.most, "-50:50");
  };
  options.option("--sample", "N", filter_.sample,
                 "N variants, chosen uniformly from what the other options leave");
  options.option("--seed", "S", seed_, "The seed of the sample (0)");
  options.custom(
      "--opening", "NAME", [this](const auto& name) { filter_.opening = &find_opening(name); },
      "Only the variants of an opening, such as D4, Kagetsu or 花月");
  options.option("--after", "POSITION", after_,
                 "Only those that some legal move order reaches through it, such as h8h9");
  options.option("--span", "N", filter_.span, "Only those that fit in N by N points anywhere");
  options.repeated("--only", "FILE", only_, "Only those that these files hold, in any format");
  options.custom("--score", "A:B", read_score,
                 "Only those with a score from A to B, both included");
  options.flag("--unscored", filter_.unscored, "Only those that have no score");
  options.custom("--rows", "A:B", read_rows, "Only the rows from A up to, but not including, B");
  options.option("--moves", "K", filter_.moves, "Only the ending of K moves");
  options.ratings(score_files_, "Scores, on top of any that the source has");
  options.margin(margin_, "Rows of --ratings for one variant must agree by this margin (100)");
  options.input_format(format_,
                       "The format of --only's files, or else of --ratings (told from each)");
  options.encoding(score_files_.encoding);
  options.refuse_repeats({"--opening", "--after", "--score", "--rows", "--moves"});
}

std::vector<std::filesystem::path> SelectionOptions::files() const {
  std::vector<std::filesystem::path> named = score_files_.files();
  named.insert(named.end(), only_.begin(), only_.end());
  return named;
}

const select::FilterOptions& SelectionOptions::read(const select::Source& source) {
  const Rule& rule = source.rule();
  check(source);
  filter_.seed = seed_.value_or(0);
  if (after_) filter_.after = read_after(*after_, rule);
  if (!only_.empty()) filter_.only = read_only(rule);
  if (only_.empty() || importing::names_origin(format_)) score_files_.format = format_;
  if (source.scored() && (!score_files_.paths.empty() || filter_.score || filter_.unscored)) {
    score_files::check_ruleset("the source", source.origin().ruleset, ruleset(source));
  }
  if (!score_files_.paths.empty()) {
    score_files_.usual_ruleset = ruleset(source);
    scores_ = score_files::read_scores(score_files_, {&rule, 1}, margin_, warn);
    filter_.scores = &scores_;
  }
  filter_.description = describe();
  if (stored_) {
    add_stored();
    filter_.description = std::string(trimmed("the positions of a store " + filter_.description));
  }
  return filter_;
}

scores::Ruleset SelectionOptions::ruleset(const select::Source& source) const {
  if (stored_) return score_files_.usual_ruleset.value();
  return score_files_.ruleset.value_or(source.scored() ? source.origin().ruleset
                                                       : scores::ruleset_of(source.rule()));
}

scores::Origin SelectionOptions::origin(const select::Source& source) const {
  scores::Origin all = source.origin();
  all.overlay(scores_.origin());
  return all;
}

void SelectionOptions::check(const select::Source& source) const {
  if (seed_ && !filter_.sample) throw InputError("--seed is for a sample; add --sample N");
  if (filter_.sample == 0) throw InputError("--sample needs at least 1 variant");
  if (const int size = source.rule().board().size();
      filter_.span && (filter_.span < 1 || filter_.span > size)) {
    throw InputError(fmt::format("--span must be from 1 to {}", size));
  }
  if (const auto& range = filter_.score; range && range->most && range->least > range->most) {
    throw InputError("--score ends before it starts; A:B is the scores from A to B");
  }
  if (filter_.score && filter_.unscored) {
    throw InputError("--score and --unscored leave nothing together; give one of them");
  }
  if ((filter_.score || filter_.unscored) && !source.scored() && !stored_ &&
      score_files_.paths.empty()) {
    throw InputError(fmt::format("{} needs scores; add --ratings FILE, or start from a rated run",
                                 filter_.score ? "--score" : "--unscored"));
  }
  check_one_standard_input({only_, score_files_.paths});
  check_rows(source.rule(), filter_);
}

std::vector<Key> SelectionOptions::read_only(const Rule& rule) const {
  ability::Knowledge held(rule);
  const auto readings =
      importing::read_files(only_, importing::options_for(rule, score_files_.encoding, format_),
                            [&](const Stones& stones, int size) { held.add(stones, size); });
  importing::report_readings(readings, rule.endings().front().moves(), warn);
  std::vector<Key> keys;
  held.positions().for_each([&](Key key) { keys.push_back(key); });
  std::ranges::sort(keys);
  return keys;
}

// Such as "--opening D4 --sample 100 --seed 7". Exports are handed round, so it names no folder.
std::string SelectionOptions::describe() const {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  if (filter_.moves) add("--moves", text_of(filter_.moves));
  if (const auto& rows = filter_.rows) {
    add("--rows", fmt::format("{}:{}", rows->first, text_of(rows->last)));
  }
  if (filter_.opening != nullptr) add("--opening", std::string(filter_.opening->code));
  if (filter_.after) add("--after", filter_.after->to_string());
  if (filter_.span) add("--span", text_of(filter_.span));
  for (const std::string& file : only_) add("--only", scores::file_name(file));
  for (const std::string& file : score_files_.paths) add("--ratings", scores::file_name(file));
  if (const auto& range = filter_.score) {
    add("--score", text_of(range->least) + ":" + text_of(range->most));
  }
  if (filter_.unscored) words.emplace_back("--unscored");
  if (filter_.sample) {
    add("--sample", text_of(filter_.sample));
    add("--seed", std::to_string(filter_.seed));
  }
  return shell_line(words);
}

void SelectionOptions::mention_short_sample(std::uint64_t variants) const {
  if (variants == 0 || variants >= filter_.sample.value_or(0)) return;
  fmt::print(stderr, "jouseki: the sample is all {} that there are to choose from\n",
             with_commas(variants));
}

}  // namespace jouseki::cli
