#include "base/memo.h"

#include <gtest/gtest.h>

namespace muster {
namespace {

TEST(RecentMemo, ForgetsWhatWasUsedLongestAgo) {
  RecentMemo<int> memo(3000);
  memo.keep("a", std::make_shared<const int>(1), 1000);
  memo.keep("b", std::make_shared<const int>(2), 1000);
  EXPECT_EQ(*memo.find("a"), 1);
  memo.keep("c", std::make_shared<const int>(3), 1000);
  memo.keep("too large", std::make_shared<const int>(4), 3000);
  EXPECT_TRUE(memo.find("a") && memo.find("c"));
  EXPECT_FALSE(memo.find("b") || memo.find("too large"));
}

TEST(WeakMemo, MakesEachValueOnceAndLetsItGoWithItsKey) {
  WeakMemo<char, int> memo;
  auto key = std::make_shared<const char>('k');
  int made = 0;
  const auto make = [&] { return std::make_shared<const int>(++made); };
  const std::weak_ptr<const int> value = memo.get(key, make);
  EXPECT_EQ(*memo.get(key, make), 1);
  key.reset();
  memo.forget_expired();
  EXPECT_TRUE(value.expired());
}

}  // namespace
}  // namespace muster
