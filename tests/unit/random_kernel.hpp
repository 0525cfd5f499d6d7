// Seeded kernels for property tests of the tracer. They use much of OpenCL C, and are free of undefined
// behaviour unless a mistake is asked for.
#pragma once

#include <fmt/format.h>

#include <random>
#include <string>
#include <vector>

namespace workbook {

// `kernel void random(global uint* data)` needs groups of 8, and kWords words for up to four groups.
class RandomKernel {
 public:
  enum class Mistake { none, race, out_of_bounds, unset_value, divergence };

  static constexpr std::size_t kWords = 1024;

  explicit RandomKernel(unsigned seed) : bits_(seed) {}

  std::string text(int statements, Mistake mistake = Mistake::none) {
    std::string body;
    const auto mistaken = static_cast<int>(below(statements));
    for (int k = 0; k < statements; ++k) {
      body += statement(2, true) + "\n";
      if (k == mistaken) body += text_of(mistake);
    }
    return std::string(kStart) + body + kEnd;
  }

 private:
  static constexpr const char* kStart = R"(
#pragma clang diagnostic ignored "-Weverything"
typedef struct { uint key; uint parts[2]; } Record;
constant uint table[4] = {3, 1, 4, 1};
enum { kSeven = 7 };
void bump(uint* p, uint by) { *p += by; }
Record swapped(Record r) { Record s = {r.parts[1], {r.key, r.parts[0]}}; return s; }
uint from_neighbour(local uint* tile, uint x) {
  uint kept[2] = {x, 1};
  uint* second = kept + 1;
  tile[get_local_id(0)] = x;
  barrier(CLK_LOCAL_MEM_FENCE);
  *second += tile[(get_local_id(0) + 1) % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  return kept[0] ^ kept[1];
}
void add_by_swap(volatile global uint* p, uint x) {
  union { uint word; int number; } old;
  do old.word = atomic_or(p, 0);
  while (atomic_cmpxchg(p, old.word, (uint)old.number + x) != old.word);
}
__attribute__((reqd_work_group_size(8, 1, 1))) kernel void random(global uint* data) {
  local uint tile[8], rows[8][2];
  const uint i = get_global_id(0), item = get_local_id(0);
  global uint* own = data + 512 + 16 * i;
  uint a = data[i], b = i * 2654435761u, c = get_group_id(0), list[4] = {1, 2}, grid[2][2] = {{a}, {b, c}};
  uint4 v = (uint4)(a, (uint2)(b, 5), c);
  float x = item;
  Record r = {.parts = {a, 9}};
  rows[item][0] = rows[item][1] = b;
)";
  static constexpr const char* kEnd = R"(
  own[8] = a; own[9] = b; own[10] = c + (uint)x;
  own[11] = list[0] + 3 * list[1] + 5 * list[2] + 7 * list[3];
  own[12] = grid[0][0] + 3 * grid[0][1] + 5 * grid[1][0] + 7 * grid[1][1];
  own[13] = v.x + 3 * v.y + 5 * v.z + 7 * v.w;
  own[14] = r.key + 3 * r.parts[0] + 5 * r.parts[1];
  own[15] = rows[item][0] + 3 * rows[item][1];
}
)";

  static const char* text_of(Mistake mistake) {
    switch (mistake) {
      case Mistake::race:
        return "tile[item] = item; a += tile[7 - item]; barrier(CLK_LOCAL_MEM_FENCE);\n";
      case Mistake::out_of_bounds:
        return "a += data[4096 + item];\n";
      case Mistake::unset_value:
        return "{ uint unset; if (item > 3) unset = a; own[0] = unset; }\n";
      case Mistake::divergence:
        return "if (item > 2) barrier(CLK_GLOBAL_MEM_FENCE);\n";
      default:
        return "";
    }
  }

  std::size_t below(std::size_t limit) { return bits_() % limit; }

  // One of the patterns, in which E is an expression, P a place, S a statement, U one that the whole
  // group runs, and N a new name.
  std::string one_of(const std::vector<const char*>& patterns, int depth) {
    const std::string name = fmt::format("n{}", ++names_);
    std::string text;
    for (const char* at = patterns[below(patterns.size())]; *at != '\0'; ++at) {
      if (*at != '$') {
        text += *at;
        continue;
      }
      const char part = *++at;
      text += part == 'E'   ? expression(depth - 1)
              : part == 'P' ? place()
              : part == 'N' ? name
                            : statement(depth - 1, part == 'U');
    }
    return text;
  }

  std::string place() {
    return one_of({"a", "b", "c", "list[b % 4]", "grid[a & 1][c & 1]", "v.y", "v.hi.x", "r.key",
                   "r.parts[a % 2]", "own[c % 8]", "(*own)", "rows[item][b & 1]"},
                  0);
  }

  std::string expression(int depth) {
    if (depth < 0 || below(4) == 0) {
      return one_of({"$P", "$P", "i", "17u", "kSeven", "'a'", "table[a % 4]", "data[b % 256]",
                     "(uint)sizeof r", "(uint)get_num_groups(0)"},
                    0)
          .insert(0, "(uint)");
    }
    return one_of({"($E + $E)", "($E * $E)", "($E - $E)", "($E ^ ~$E)", "($E >> $E)",
                   "($E / ($E | 1))", "($E % ($E | 1))", "(uint)($E < $E)", "(uint)($E && $E)",
                   "(uint)(!$E || $E)", "($E & 1 ? $E : $E)", "min($E, $E)", "rotate($E, $E)",
                   "select($E, $E, $E & 1)", "(uint)(uchar)$E", "as_uint(as_int($E))", "(v + $E).z",
                   "swapped(r).key", "vload4($E % 8, data).w"},
                  depth);
  }

  std::string statement(int depth, bool by_whole_group) {
    if (by_whole_group && below(3) == 0) {
      return one_of({"a = $E + 3 * from_neighbour(tile, $E);",
                     "{ const uint $N = $E; barrier(CLK_LOCAL_MEM_FENCE); b ^= $N; }",
                     depth < 0 ? "" : "for (uint $N = 0; $N < 2; ++$N) { $U c += $N; $U }",
                     depth < 0 ? "" : "if (get_group_id(0) % 2) { $U } else { $U }",
                     "c += get_group_id(0) > 0 && from_neighbour(tile, $E) % 2;"},
                    depth);
    }
    if (depth < 0 || below(2) == 0) {
      return one_of({"$P = $E;", "$P += $E;", "$P ^= $E;", "$P++;", "--$P;", "a = b++ + c;",
                     "b = ($P = $E, $E);", "bump(&c, $E);", "bump(list + a % 4, $E);",
                     "v = v.wzyx + $E;", "v.zx = (uint2)($E, $E);", "v = v > $E ? v.yyxx : v + 1;",
                     "r = swapped(r);", "vstore4(v, a % 2, own);",
                     "((global uint4*)own)[1].y = $E;", "x = fmod(x * 2 + $E % 64, 1024.0f);",
                     "atomic_add(data + 256 + a % 4, $E);", "add_by_swap(data + 260, $E);"},
                    2);
    }
    return one_of({"if ($E % 2) { $S } else { $S }", "for (uint $N = $E % 4; $N > 0; --$N) { $S }",
                   "for (int $N = 0; $N < 4; $N++) { if ($E % 2) continue; $S if ($E % 3) break; }",
                   "{ int $N = 2; do { $S } while ($N-- > 0 && $E % 2); }",
                   "switch ($E % 8) { case 0: $S case kSeven: $S break; default: $S }",
                   "if ($E % 2) goto $N; $S $N:;", "{ uint a = b + 1; $S c ^= a; }"},
                  depth);
  }

  std::mt19937 bits_;
  int names_ = 0;
};

}  // namespace workbook
