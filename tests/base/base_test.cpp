#include <fcntl.h>
#include <gtest/gtest.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/text.h"
#include "base/units.h"
#include "support/expect.h"

namespace jouseki::testing {
namespace {

TEST(Text, FoldsWhatKeyboardsAndWordProcessorsProduce) {
  EXPECT_EQ(fold("（１，３）—〈Ｎ〉\u3000Ab"), "(1,3)-<n> ab");
}

TEST(Text, FoldsNoFootnoteMarkIntoADigitAndLosesNoMinus) {
  EXPECT_EQ(fold("H1² h1① h1½ 1,3…"), "h1² h1① h1½ 1,3…");
  EXPECT_EQ(fold("\u00AD5 −5 ー5"), "-5 -5 -5");
}

TEST(Text, LosesItsAccentsAndItsCaseInAnyScript) {
  EXPECT_EQ(without_accents(fold("Șt TÕST, Łø, İı, Ёж, Άλφα, S\u0326")),
            "st tost, lo, ii, еж, αλφα, s");
  EXPECT_EQ(without_accents(fold("ｺﾞトウ 김")), "ゴトウ 김");
}

TEST(Text, TakesTwoColumnsForAWideCharacterAndNoneForAnAccent) {
  EXPECT_EQ(display_width(U"花月ａ😀"), 8);
  EXPECT_EQ(display_width(U"o\u0303ｱ𝐀"), 3);
}

TEST(Text, KeepsValidUtf8AndMarksTheRest) {
  EXPECT_EQ(encode_utf8(decode_utf8("aõ花😀")), "aõ花😀");
  EXPECT_EQ(decode_utf8("\xC0\x80\xE8\x8Az"), U"\uFFFD\uFFFD\uFFFDz");
}

TEST(Text, CannotDriveATerminalOrAShell) {
  EXPECT_EQ(quote("a\x1b[2J\n"), "'a\uFFFD[2J '");
  EXPECT_EQ(shell_word("runs/a-1"), "runs/a-1");
  EXPECT_EQ(shell_word("it's $HOME"), "'it'\\''s $HOME'");
}

TEST(Units, ReadDurationsInTheUsualForms) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("0.5s"), 0.5);
  EXPECT_EQ(parse_duration("250ms"), 0.25);
  EXPECT_EQ(parse_duration("1h 30M"), 5400);
  EXPECT_EQ(parse_duration("01:30:00"), 5400);
  for (const char* wrong : {"", "s", "-1s", "1x", "inf", "1:2:3:4"}) {
    EXPECT_THROW(parse_duration(wrong), InputError) << wrong;
  }
}

TEST(Units, NeverRoundAShareToAllOrNothing) {
  EXPECT_EQ(format_share(1, 8), "12.5%");
  EXPECT_EQ(format_share(99'999, 100'000), "99.9%");
  EXPECT_EQ(format_share(1, 10'000'000), "1 in 10 million");
}

TEST(Units, PrintNumbersForPeople) {
  EXPECT_EQ(with_commas(5'744'127'669), "5,744,127,669");
  EXPECT_EQ(format_bytes(999'800), "1 MB");
  EXPECT_EQ(format_duration(200), "3 min 20 s");
  const std::vector<std::uint64_t> numbers = {0, 1, 3, 4, 5, 9};
  EXPECT_EQ(list_ranges(numbers, [](auto n) { return std::to_string(n); }), "0, 1, 3 to 5, 9");
}

TEST(Bytes, ComeBackAsTheyWerePutAndNeverReadPastTheEnd) {
  const Bytes bytes = Packer().put(7).put_text("h8").put_list(std::vector{1, 2}).take();
  Unpacker fields(bytes);
  EXPECT_EQ(fields.get<int>(), 7);
  EXPECT_EQ(fields.get_text(), "h8");
  EXPECT_EQ(fields.get_list<int>(), (std::vector{1, 2}));
  EXPECT_THROW(fields.get<int>(), Error);
}

TEST(Draft, LetsOnlyTheFirstOfTwoTakeAName) {
  const Scratch folder;
  {
    Draft first(folder / "plan");
    Draft second(folder / "plan");
    File(first.path(), O_WRONLY | O_CREAT).write("one");
    File(second.path(), O_WRONLY | O_CREAT).write("three");
    EXPECT_TRUE(first.publish_if_first());
    EXPECT_FALSE(second.publish_if_first());
  }
  EXPECT_EQ(file_size(folder / "plan"), 3U);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace jouseki::testing
