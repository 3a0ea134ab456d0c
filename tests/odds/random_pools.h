// Writes random steps about two small pools, from a seed. They may use the items of pools_test.cpp.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "odds/dice_source.h"

namespace muster::odds::testing {

class RandomPools {
 public:
  explicit RandomPools(uint64_t seed) : dice_(seed) {}

  std::string steps() { return expand("@I\np = @P; q = @Q\n@S\n@S\n@S\n@E", 3); }

 private:
  using Patterns = std::vector<std::string_view>;

  // In a pattern, @ and a letter stand for something of that kind.
  std::string expand(std::string_view pattern, int depth) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '@') {
        text += pattern[i];
        continue;
      }
      const char kind = pattern[++i];
      const bool goes_deeper =
          depth > 0 && compound().contains(kind) && dice_.face(5, {}) > (kind == 'S' ? 0 : 2);
      const Patterns& patterns = (goes_deeper ? compound() : simple()).at(kind);
      text += expand(patterns[dice_.face(std::ssize(patterns), {}) - 1], depth - 1);
    }
    return text;
  }

  static const std::map<char, Patterns>& simple() {
    static const std::map<char, Patterns> patterns = {
        {'I',
         {"a = 0; b = 1; x = 2; t = false; xs = []; h = [0, 0, 0]; r = (m: 0, n: 1)",
          "a = d2; b = 0; x = 1; t = true; xs = [2]; h = [0, 1, 0]; r = (m: 2, n: 0)",
          "a = true; b = 1/2; x = 3; t = false; xs = [3, 1]; h = [0, 0, 0]; r = (m: 0, n: 0)"}},
        {'P',
         {"pool(3, d3)", "pool(3, d3)", "pool(2, d3)", "pool(4, pick([1, 3]))", "draw([1, 1, 2, 3], 3)",
          "deal([1, 2, 2, 3], 2)", "pool(2, d2) + pool(1, d3)", "pool(2, loud())", "highest(2, pool(3, d3))",
          "pool(d2 + 1, d2)"}},
        {'Q',
         {"pool(2, d2)", "pool(2, d2)", "pool(1, d3)", "draw([1, 2, 3], 2)", "[3, 1]",
          "pool(count(p, 1), d2)"}},
        {'L', {"p", "p", "p", "q", "q", "xs", "h"}},
        {'V', {"a", "b"}},
        {'K', {"0", "1", "2", "2", "3"}},
        {'O', {"<", "<=", ">", ">=", "==", "!="}},
        {'N', {"@V", "@V", "x", "x", "x", "@K", "p[1]", "r.m", "len(xs)", "count(p, x)"}},
        {'C', {"x @O @K", "x @O @V", "x @O @N", "t", "x in q"}},
        {'T',
         {"@V += @N", "@V += @C", "@V -= x", "@V = @N", "@V = max(@V, @N)", "a = max(a, x)", "b = min(b, @N)",
          "if x > a { a = x }", "t = t or @C", "t = @C and t", "t = true", "xs += [x]", "h[x] += 1",
          "r.m += x", "tally u += x"}},
        {'S', {"@T"}},
        {'E',
         {"a", "b", "[a, b]", "a - b", "xs", "h", "r", "t", "@N", "@C", "[@N, t]", "(k: @N, l: len(xs))",
          "x"}},
    };
    return patterns;
  }

  static const std::map<char, Patterns>& compound() {
    static const std::map<char, Patterns> patterns = {
        {'L',
         {"highest(@K, @L)", "lowest(@K, @L)", "(@L + @L)", "(@L + [@N])", "lowest(count(q, 1), p)",
          "(if @C { @L } else { @L })", "(1..len(@L))"}},
        {'N',
         {"(@N + @N)",
          "(@N - @N)",
          "(@N * @N)",
          "-@N",
          "max(@N, @N)",
          "min(@N, @N, @N)",
          "sum(@L)",
          "len(@L)",
          "max(@L + [0])",
          "min(@L + [9])",
          "min(p)",
          "count(@L, @N)",
          "p[len(p)]",
          "(@L + [1, 2])[2]",
          "p[@N]",
          "floor(@N / 2)",
          "(6 / @N)",
          "mod(@N, 2)",
          "abs(@N)",
          "clamp(@N, 1, 2)",
          "(if @C { @N } else { @N })",
          "effect(@N)",
          "cover(@N, [\"wall\"])",
          "cover(@N, if @C { [\"wall\", \"smoke\"] } else { [] })",
          "spread(@L)",
          "first_above(@L, @N)",
          "[4, 0, 7, 1][count(q, x) + 1]"}},
        {'C',
         {"@N @O @N", "@N @O @N", "(@C and @C)", "(@C or @C)", "not (@C)", "@N in @L", "@L == @L",
          "verdict(@N) == \"hit\""}},
        {'T',
         {"if @C { @T }", "if @C { @T }", "if @C { @T } else { @T }", "@T; @T", "@T; @T",
          "if @C { return @N }", "if @C { xs += [@N] }", "z = @N; if z > 1 { @V += z }",
          "for y in @L { if y @O x { @T } }", "if x == 3 and @C { a += d2 }",
          "h[clamp(floor(@N), 1, 3)] = @N", "if @C { tally v }", "if @C { r.n = @N }",
          "if @C and x > a { a = x }", "if x in q { b = max(b, x) } else { b = @N }"}},
        {'S',
         {"for x in @L { @T }", "for x in p { @T }", "for x in p { @T; @T }", "for x in q { @T }",
          "for x in 1..3 { if x in p { @T } else { @T } }",
          "for x in 3..1 by -1 { repeat count(p, x) { @T } }",
          "for i in 1..min(len(p), len(q)) { x = p[i]; if x @O q[i] { @T } }",
          "for i in 2..len(p) { if p[i] == p[i - 1] { @T } else { @T } }", "@V = @N", "xs = @L", "@T",
          "if @C { @S } else { @S }", "j = 1; while j <= len(p) and p[j] > 1 { j += 1; @T }; b += j",
          "j = 1; k = 1; while j <= len(p) and k <= len(q) { if p[j] > q[k] { j += 1 } else { k += 1; @T } }",
          "j = 1; for x in p { if j <= len(q) and x > q[j] { j += 1; @T } }",
          "a += count(count(p, 3), d2 < p[1])", "for x in q { if x + d2 > p[1] { @T } }",
          "repeat 2 { w = pool(1, d2); a += w[1] < p[1] }"}},
    };
    return patterns;
  }

  SeededDice dice_;
};

}  // namespace muster::odds::testing
