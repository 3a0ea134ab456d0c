// Writes random steps that always end, from a seed.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "odds/dice_source.h"

namespace muster::odds::testing {

class RandomSteps {
 public:
  // The steps may call `helper(n)` if `calls`, and start with `a` as an input if not.
  RandomSteps(uint64_t seed, bool calls) : dice_(seed), calls_(calls) {}

  std::string routine() {
    return expand(std::string(calls_ ? "a = @L; " : "") +
                      "b = @L; c = 0; xs = [1, 2]; r = (p: 0, q: 1)\n@S\n@S\n@S\n@E",
                  3);
  }

 private:
  using Patterns = std::vector<std::string_view>;

  // In a pattern, @ and a letter stand for something of that kind. What is `repeated` may not set names.
  std::string expand(std::string_view pattern, int depth, bool repeated = false) {
    for (const std::string_view word : {"count(", "sum(", "pool(", "explode(", "while "}) {
      repeated |= pattern.find(word) != std::string_view::npos;
    }
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '@') {
        text += pattern[i];
        continue;
      }
      const char kind = pattern[++i];
      const bool goes_deeper = depth > 0 && dice_.face(4, {}) > 1;
      const Patterns& patterns = goes_deeper && compound_patterns().contains(kind)
                                     ? compound_patterns().at(kind)
                                     : simple_patterns(kind);
      const std::string_view chosen = patterns[dice_.face(std::ssize(patterns), {}) - 1];
      const bool sets_names = kind == 'N' && chosen.find("@S") != std::string_view::npos;
      const bool is_barred = (sets_names && repeated) || (!calls_ && chosen.starts_with("helper"));
      text += is_barred ? "1" : expand(chosen, depth - 1, repeated);
    }
    return text;
  }

  static const Patterns& simple_patterns(char kind) {
    static const std::map<char, Patterns> simple = {
        {'L', {"0", "1", "2", "3", "d2", "d3", "-1", "1/2"}},
        {'V', {"a", "b", "c"}},
        {'K', {"0", "1", "2", "2", "3", "(d3 - 1)", "clamp(floor(@V), 0, 2)"}},
        {'N', {"@V", "@V", "@V", "@L", "@L", "r.p", "xs[1]", "len(xs)", "min(2, @V)"}},
        {'C', {"@V > 1", "@V <= @V", "d2 == 1", "chance(1/3)", "@V == 0"}},
        {'H',
         {"pool(@K, d3)", "pool(2, d2 + @V)", "draw([1, 1, 2, 5], @K)", "deal([0, 2, 2], 2)", "xs", "1..@K"}},
        {'S',
         {"@V = @N", "@V += @N", "@V -= @N", "c += 1", "tally t", "tally u += @N", "r.p += @N", "xs += [@N]",
          "xs[d2] = @N"}},
        {'E', {"a", "c", "a + c", "[b, c]", "xs", "r", "(x: a, y: b)", "b > c", "1"}},
    };
    return simple.at(kind);
  }

  static const std::map<char, Patterns>& compound_patterns() {
    static const std::map<char, Patterns> compound = {
        {'N',
         {"(@N + @N)",
          "(@N - @N)",
          "(@N * @N)",
          "max(@N, @N, @N)",
          "min(@N, @N)",
          "count(@K, @C)",
          "sum(@K, @N)",
          "sum(@H)",
          "sum(count(@K, @V < d3), d2)",
          "sum(highest(@K, @H))",
          "sum(lowest(@K, @H))",
          "max(@H + [0])",
          "max(pool(2, @N))",
          "pool(3, d2)[d3]",
          "(@K)d2",
          "3d2kh2",
          "3d3kl(@K)",
          "4d2",
          "sum(4, chance(1/3) * 2)",
          "explode(d2, @K)",
          "explode(@N, 1)",
          "pick([@N, 4, 4])",
          "(if @C { @N } else { @N })",
          "(if @C { @S; @N } else { @N })",
          "helper(@N)",
          "helper(@V)",
          "(if @V != 0 { 6 / b } else { 0 })",
          "sum(2, if @C { z = d2; tally t; z * z } else { @V })",
          "sum(lowest(1, highest(2, pool(3, d3))))"}},
        {'C', {"@N < @N", "@N == @N", "(@C and @C)", "(@C or @C)", "not @C", "@N in @H", "chance(@N / 3)"}},
        {'S',
         {"if @C { @S }",
          "if @C { @S; @S } else { @S }",
          "repeat @K { @S }",
          "repeat 2 { @S; @S }",
          "repeat 4 { c += d2 }",
          "for x in @H { if x > 1 { @S } else { c += x } }",
          "for x in pool(2, d3) { if x > 1 { c += x } }",
          "if @C { return @N }",
          "@V = @N; @S",
          "for x in deal([0, 2, 2, 5], @K) { if x > 1 { @S } else { c = 2 * c + x } }",
          "p = pool(3, d2); for x in p { if x > 1 { @V += 1 } }; @V = @N; for y in p { @V += y * @V }",
          "q = pool(2, d3); for x in q { @V += x }; for x in q { if x > 1 { @S } }",
          "t = d3; if t > 1 { @S }; @V += t",
          "h = @H; g = pool(2, d2); if len(h) > 0 and h[1] > g[1] { a -= 1 } else { b -= 1 }",
          "k = @H; @V = sum(highest(1, k))",
          "n = 0; while n < 2 and @C { n += d2; @V += @N; tally t }",
          "m = @K; while m > 0 { m -= 1; if @C { @V = @N } else { tally u += m } }",
          "w = 2; while w > 0 { w -= d2; if @C { return w } }",
          "@V = @V + @N",
          "e = pool(4, d2); for i in 1..len(e) { if e[i] > i / 2 { @V += i } }",
          "u = pool(1 + @K, pick([1, 1, 3])); v = pool(d2 + 1, d3); for j in 1..2 { c = 2 * c + (u[j] > "
          "v[j]) }"}},
    };
    return compound;
  }

  SeededDice dice_;
  bool calls_;
};

}  // namespace muster::odds::testing
