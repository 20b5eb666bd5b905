#include "run/checkpoint/lease.h"

#include <gtest/gtest.h>

#include <fstream>
#include <future>

#include "base/launcher.h"
#include "support/expect.h"

namespace jouseki::run {
namespace {

using namespace testing;
namespace fs = std::filesystem;

constexpr double kQuickBeat = 0.01;
constexpr Claim kAssembly = {.assembly = true};

// Watches at the usual beat, so that a rival has 20 seconds to show that it lives.
Lease patient(const Scratch& folder, const std::string& name) {
  return {folder.path(), name, name};
}

// Leaves the file that a job with that claim would, were it killed.
fs::path dead_lease(const Scratch& folder, const std::string& scope, const Claim& claim) {
  Lease lease(folder.path(), "dead", scope);
  EXPECT_FALSE(lease.take(claim, kNeverStop));
  fs::copy_file(lease.path(), folder / "left.lease");
  return folder / "left.lease";
}

TEST(Lease, KeepsOthersFromItsClaimAndFromNothingElse) {
  const Scratch folder;
  Lease first(folder.path(), "first", "one host", kQuickBeat);
  ASSERT_FALSE(first.take({0, 4}, kNeverStop) || first.take(kAssembly, kNeverStop));
  Lease second = patient(folder, "second");
  EXPECT_EQ(second.take({3, 8}, kNeverStop), host_name());
  EXPECT_FALSE(second.take({4, 8}, kNeverStop));
  EXPECT_TRUE(second.take(kAssembly, kNeverStop));
  first.drop_assembly();
  EXPECT_FALSE(second.take(kAssembly, kNeverStop));
  EXPECT_TRUE(second.leave(kNeverStop));
  EXPECT_FALSE(first.leave(kNeverStop));
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(Lease, OfADeadJobOrWithoutItsTextExpires) {
  const Scratch folder;
  const fs::path left = dead_lease(folder, "one host", {0, 4});
  EXPECT_TRUE(Lease::any_fresh(folder.path(), "another host"));
  std::ofstream(folder / "empty.lease").close();
  EXPECT_FALSE(Lease(folder.path(), "next", "another host", kQuickBeat).take({0, 4}, kNeverStop));
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(Lease, NeedsNoWaitWhereLocksAreShared) {
  const Scratch folder;
  const fs::path left = dead_lease(folder, "host", {0, 4});
  EXPECT_FALSE(Lease::any_fresh(folder.path(), "host"));
  StopFlag at_any_wait;
  at_any_wait.raise();
  EXPECT_FALSE(patient(folder, "host").take({0, 4}, at_any_wait));
  EXPECT_FALSE(exists(left));
}

TEST(Lease, GoesToExactlyOneOfTwoJobsThatAskAtOnce) {
  const Scratch folder;
  Lease one = patient(folder, "one");
  Lease other = patient(folder, "other");
  auto refusal = std::async(std::launch::async, [&] { return one.take({0, 1}, kNeverStop); });
  const bool other_refused = other.take({0, 1}, kNeverStop).has_value();
  EXPECT_NE(refusal.get().has_value(), other_refused);
}

}  // namespace
}  // namespace jouseki::run
