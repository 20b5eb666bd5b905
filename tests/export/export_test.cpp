#include "export/export.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <fstream>

#include "support/expect.h"
#include "support/random.h"

namespace jouseki::exporting {
namespace {

using select::FilterOptions, select::Source;

std::vector<Key> keys_in(const Source& source, const FilterOptions& options) {
  std::vector<Key> keys;
  const auto take = [&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      keys.push_back(Position(source.rule().board(), batch.line(i)).key());
    }
  };
  select::Filter(source, options)
      .for_each(
          "", [](Batch&) {}, take);
  return keys;
}

std::string text_of(const std::filesystem::path& file) {
  std::string text;
  std::getline(std::ifstream(file), text, '\0');
  return text;
}

void export_to(const std::filesystem::path& path, const Source& source,
               const FilterOptions& options) {
  io::OutputFile file(path);
  export_variants(source, options, file, choose_format(file, {}));
}

void export_to(const std::filesystem::path& path, const Rule& rule, const std::vector<Key>& keys,
               const std::string& description) {
  io::OutputFile file(path);
  export_keys(rule, {keys, description}, file, choose_format(file, {}));
}

RC_GTEST_PROP(Export, WritesKeysInAnyOrderAsAnExportOfTheSameVariantsDoes, ()) {
  const Rule rule = testing::random_rule(200'000);
  const testing::Scratch folder;
  FilterOptions options;
  options.sample = 50;
  export_to(folder / "export.csv", Source(rule), options);

  std::vector<Key> keys;
  for (const Key key : keys_in(Source(rule), options)) keys.insert(keys.begin(), 2, key);
  export_to(folder / "keys.csv", rule, keys, "some");
  RC_ASSERT(text_of(folder / "keys.csv") == text_of(folder / "export.csv"));
  export_to(folder / "keys.h5", rule, keys, "some");
  RC_ASSERT(keys_in(Source::open(folder / "keys.h5"), {}) == keys_in(Source(rule), options));
  export_to(folder / "again.csv", Source::open(folder / "keys.h5"), {});
  RC_ASSERT(text_of(folder / "again.csv") == text_of(folder / "export.csv"));
}

TEST(Export, TheSelectionStaysTextInAnSgfComment) {
  const testing::Scratch folder;
  export_to(folder / "a.sgf", Rule::parse("1"), {Position::parse("h8").key()}, "a]b\\");
  EXPECT_TRUE(text_of(folder / "a.sgf").ends_with("C[a\\]b\\\\];B[hh])\n"));
}

}  // namespace
}  // namespace jouseki::exporting
