// Tells a file's format, and gives the account of a reading.
#include "import/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "import/formats/readers.h"
#include "io/csv.h"

namespace jouseki::importing {
namespace {

// How much of a file shows its format.
constexpr std::size_t kStart = 1 << 14;

std::string_view start_of(io::InputFile& input) { return input.peek(kStart).substr(0, kStart); }

bool has_extension(const io::InputFile& input, std::string_view extension) {
  std::string name = fold(input.name());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name.ends_with(extension);
}

bool is_renlib(io::InputFile& input) {
  const std::string_view start = start_of(input);
  if (start.starts_with("\xFFRenLib")) return true;
  // With no header there is only h8, flags for a first node with children, and some 0 byte.
  return start.size() >= 2 && start[0] == '\x78' &&
         (has_extension(input, ".lib") ||
          ((start[1] & 0xC3) == 0 && start.find('\0') != start.npos));
}

// Libraries are mostly passed around as ZIP, RAR or 7z.
bool is_archive(std::string_view start) {
  return start.starts_with("PK\x03\x04") || start.starts_with("Rar!\x1A") ||
         start.starts_with("7z\xBC\xAF");
}

// A format's mark can also stand in another's comment, so the first one decides.
Reader* reader_by_mark(std::string_view start) {
  std::string lower(start);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  const std::array<std::pair<std::size_t, Reader*>, 5> marks = {{
      {find_sgf_game(start), read_sgf},
      {lower.find("<?xml"), read_rif},
      {lower.find("<!doctype"), read_rif},
      {lower.find("<database"), read_rif},
      {find_psq_game(lower), read_psq},
  }};
  const auto first = std::ranges::min(marks, {}, [](const auto& mark) { return mark.first; });
  return first.first == start.npos ? nullptr : first.second;
}

// Null, with the cause in the log, for a file that is not text and is in no format that we know.
Reader* choose_reader(io::InputFile& input, ErrorLog& errors) {
  if (start_of(input).empty()) throw InputError(input.name() + " is empty");
  if (is_renlib(input)) return read_renlib;
  if (is_archive(start_of(input))) {
    throw InputError(input.name() + " is an archive; unpack it first");
  }
  const std::size_t first_zero = start_of(input).find('\0');  // before decoding moves it
  input.start_text();
  const std::string_view start = start_of(input);
  if (Reader* reader = reader_by_mark(start.substr(0, start.find('\0')))) return reader;
  if (first_zero != start.npos && start.find('\0') != start.npos) {
    errors.damage = {fmt::format("{}, byte {}: the file is neither text, a RenLib library nor HDF5",
                                 input.name(), with_commas(first_zero)),
                     {Remedy::name_encoding}};
    return nullptr;
  }
  if (io::CsvReader::has_column(start, "moves")) return read_table;
  if (has_extension(input, ".psq")) return read_psq;
  // Its first game may come after a long text.
  if (has_extension(input, ".sgf") && start.size() == kStart) return read_sgf;
  return read_list;
}

}  // namespace

Reading read_games(io::InputFile& input, const ReadOptions& options, const VisitPosition& visit) {
  Reading reading;
  reading.name = input.name();
  Receiver receiver(options, visit, reading);
  ErrorLog& errors = reading.errors;
  try {
    if (Reader* read = choose_reader(input, errors)) read({input, options, receiver, errors});
  } catch (const InputError& error) {
    errors.damage = {error.what()};
  }
  // A declared encoding is believed if the player was found by it.
  const bool believed = input.has_declared_encoding() && reading.lines > 0;
  if (reading.others_games > 0 && input.encoding_doubt() && !believed) {
    errors.doubt = {fmt::format("{}: games were left out by their players' names, but {}",
                                input.name(), *input.encoding_doubt()),
                    {Remedy::name_encoding}};
  }
  return reading;
}

std::vector<Warning> Reading::warnings() const {
  constexpr std::array<std::string_view, kCauses> kWhy = {
      "that could not be read", "with a point off the board", "with a point played twice",
      "on another board"};
  if (format.empty() && errors.damage) return {*errors.damage};
  if (const auto& examples = errors.skipped_for(Cause::unreadable).examples;
      format.empty() && !examples.empty()) {
    return {{examples[0].text + ", and the file is in no format that jouseki reads",
             examples[0].remedy}};
  }
  std::vector<Warning> warnings;
  for (int cause = 0; cause < kCauses; ++cause) {
    const auto& [count, examples] = errors.skipped[cause];
    warnings.insert(warnings.end(), examples.begin(), examples.end());
    if (count == examples.size()) continue;
    warnings.push_back(
        {fmt::format("{}: skipped {} in all {}", name, counted(count, "line"), kWhy[cause])});
  }
  if (errors.doubt) warnings.push_back(*errors.doubt);
  if (errors.damage) warnings.push_back(*errors.damage);
  if (warnings.empty() && lines + others_games == 0) warnings.push_back({name + " has no moves"});
  return warnings;
}

}  // namespace jouseki::importing
