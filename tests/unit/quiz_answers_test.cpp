// Each question is solved again from its text alone, by a simulation that shares no code with the quiz.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "quiz/question.hpp"
#include "quiz/reply.hpp"
#include "text/text.hpp"

namespace workbook::quiz {
namespace {

using Numbers = std::vector<int>;
using Variables = std::map<std::string, int>;

// Those outside of code.
Numbers numbers_in_prose(const std::string& text) {
  Numbers numbers;
  bool in_code = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    in_code = in_code != (text[i] == '`');
    const auto digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
    if (!in_code && digit(i) && (i == 0 || !digit(i - 1)))
      numbers.push_back(std::stoi(text.substr(i)));
  }
  return numbers;
}

std::string text_between(const std::string& text, const std::string& start,
                         const std::string& end) {
  const std::size_t at = text.rfind(start) + start.size();
  return text.substr(at, text.find(end, at) - at);
}

// A C expression with spaces around its operators, and no brackets.
int value_of_code(const std::string& code, const Variables& variables) {
  using Operators = std::vector<std::string>;
  for (const Operators& level : {Operators{" && "}, Operators{" == ", " < ", " >= "},
                                 Operators{" + "}, Operators{" * ", " / ", " % "}}) {
    for (std::size_t at = code.size(); at-- > 0;) {
      for (const std::string& sign : level) {
        if (code.compare(at, sign.size(), sign) != 0) continue;
        const int a = value_of_code(code.substr(0, at), variables);
        const int b = value_of_code(code.substr(at + sign.size()), variables);
        if (sign == " / " || sign == " % ") return sign == " / " ? a / b : a % b;
        return Variables{{" && ", a != 0 && b != 0}, {" == ", a == b}, {" < ", a < b},
                         {" >= ", a >= b},           {" + ", a + b},   {" * ", a * b}}
            .at(sign);
      }
    }
  }
  return variables.contains(code) ? variables.at(code) : std::stoi(code);
}

// The group id and the local id of each work-item, by counting.
std::vector<Numbers> launch_for(int count, int size) {
  std::vector<Numbers> items;
  for (int group = 0; std::ssize(items) < count; ++group) {
    for (int item = 0; item < size; ++item) items.push_back({group, item});
  }
  return items;
}

int launched(int count, int size) {
  return static_cast<int>(launch_for(count, size).size());
}

int id_of_item(int size, int group, int item) {
  const std::vector<Numbers> items = launch_for((group + 1) * size, size);
  return static_cast<int>(std::find(items.begin(), items.end(), Numbers{group, item}) -
                          items.begin());
}

// Which work-item handles each element, in a grid-stride loop.
Numbers owners(int n, int size) {
  Numbers owner(n);
  for (int id = 0; id < size; ++id) {
    for (int i = id; i < n; i += size) owner[i] = id;
  }
  return owner;
}

Numbers solve_ids(const std::string& form, const Numbers& v) {
  if (form == "global") return {id_of_item(v[0], v[1], v[2])};
  if (form == "group") return launch_for(v[1] + 1, v[0])[v[1]];
  if (form == "offset") return launch_for(v[2] + 1, v[0])[v[2] - v[1]];
  if (form == "image")
    return {id_of_item(v[0], id_of_item(v[2], v[4], v[6]), id_of_item(v[1], v[3], v[5]))};
  if (form == "owner") return {owners(v[1] + 1, v[0]).back()};
  const Numbers owner = owners(v[0], v[1]);
  return {static_cast<int>(std::count(owner.begin(), owner.end(), v[2]))};
}

Numbers solve_idle(const std::string& form, const Numbers& v) {
  if (form == "spare") return {launched(v[0], v[1]) - v[0]};
  if (form == "size") return {launch_for(v[0], v[1]).back()[0] + 1, launched(v[0], v[1])};
  if (form == "lanes") return {v[0] * (launched(v[1], v[2]) - v[1])};
  int idle = 0;
  if (form == "vectors") {
    for (int id = 0; id * v[1] < v[0] || id % v[2] != 0; ++id) idle += id * v[1] >= v[0] ? 1 : 0;
    return {idle};
  }
  const int wide = launched(v[0], v[2]);
  for (int y = launched(v[1], v[3]); y-- > 0;) {
    for (int x = 0; x < wide; ++x) idle += x >= v[0] || y >= v[1] ? 1 : 0;
  }
  return {idle};
}

Numbers solve_divergence(const std::string& form, const std::string& text, const Numbers& v) {
  const std::string condition = text_between(text, "`if (", ")`");
  const int size = form == "rows" ? v[0] * v[1] : v[0];
  std::map<int, std::set<int>> branches;
  for (int item = 0; item < size; ++item) {
    branches[item / 32].insert(
        value_of_code(condition, {{"item", item}, {"x", item % v[0]}, {"y", item / v[0]}}));
  }
  int total = 0;
  for (const auto& [warp, taken] : branches) {
    if (form != "instructions") {
      total += static_cast<int>(taken.size()) - 1;
      continue;
    }
    for (const int branch : taken) total += branch != 0 ? v[2] : v[3];
  }
  return {total};
}

// The variables of each lane that the text describes.
std::vector<Variables> lanes_in(const std::string& text) {
  std::vector<Variables> lanes;
  const auto last = [&](const std::string& name) {
    return contains(text, "`" + name + "` = 0 to ")
               ? std::stoi(text_between(text, "`" + name + "` = 0 to ", " "))
               : 0;
  };
  for (int j = last("j"); j >= 0; --j) {
    for (int y = last("y"); y >= 0; --y) {
      for (int x = last("x"); x >= 0; --x) lanes.push_back({{"j", j}, {"x", x}, {"y", y}});
    }
  }
  return lanes;
}

double solve_sectors(const std::string& form, const std::string& text) {
  const std::map<std::string, int> sizes = {
      {"uchar", 1}, {"short", 2}, {"int", 4}, {"float", 4}, {"long", 8}};
  const int size = form == "matrix" ? 4 : sizes.at(text_between(text, "An element is a `", "`"));
  std::set<int> bytes;
  std::set<int> sectors;
  for (const Variables& lane : lanes_in(text)) {
    const int start = size * value_of_code(text_between(text, "`in[", "]"), lane);
    for (int byte = start; byte < start + size; ++byte) {
      bytes.insert(byte);
      sectors.insert(byte / 32);
    }
  }
  const auto moved = static_cast<double>(sectors.size());
  return form == "share" ? 100 * static_cast<double>(bytes.size()) / (32 * moved) : moved;
}

// In each turn, a bank serves the word of the first lane that still waits for it.
int turns_to_serve(Numbers waiting) {
  int turns = 0;
  for (; !waiting.empty(); ++turns) {
    std::map<int, int> served;
    for (const int word : waiting) served.emplace(word % 32, word);
    std::erase_if(waiting, [&](int word) { return served.at(word % 32) == word; });
  }
  return turns;
}

int solve_banks(const std::string& form, const std::string& text) {
  const std::string index = text_between(text, "`tile[", "]`");
  for (int added = 0;; ++added) {
    std::string code = index;
    if (const std::size_t at = code.find("]["); at != std::string::npos) {
      const int length = std::stoi(text_between(text_between(text, "local float", "`"), "][", "]"));
      code.replace(at, 2, " * " + std::to_string(length + added) + " + ");
    }
    Numbers words;
    for (const Variables& lane : lanes_in(text)) words.push_back(value_of_code(code, lane));
    if (form == "element") return words.at(0) % 32;
    if (form != "padding") return turns_to_serve(words);
    if (turns_to_serve(words) == 1) return added;
  }
}

struct ListedCommand {
  char name = 0;
  int queue = 0;
  int time = 0;
  std::string waits{};
};

// Each has all that it must wait for in `waits`.
std::vector<ListedCommand> commands_in(const std::string& text) {
  std::vector<ListedCommand> commands;
  for (const std::string_view line : lines_of(text)) {
    if (!line.starts_with("| ") || line[3] != ' ') continue;
    const Numbers cells = numbers_in_prose(std::string(line));
    ListedCommand command{line[2], contains(text, "Queue |") ? cells.front() : 0,
                          contains(text, "Time |") ? cells.back() : 0};
    for (const char c : line.substr(3)) {
      if (c >= 'A' && c <= 'Z') command.waits += c;
    }
    for (const ListedCommand& earlier : commands) {
      if (command.queue != 0 && earlier.queue == command.queue) command.waits += earlier.name;
    }
    commands.push_back(command);
  }
  return commands;
}

bool may_start(const ListedCommand& command, const std::string& done) {
  return !contains(done, {&command.name, 1}) &&
         command.waits.find_first_not_of(done) == std::string::npos;
}

void add_schedules(const std::vector<ListedCommand>& commands, const std::string& done,
                   std::vector<std::string>& all) {
  if (done.size() == commands.size()) all.push_back(done);
  for (const ListedCommand& command : commands) {
    if (may_start(command, done)) add_schedules(commands, done + command.name, all);
  }
}

int milliseconds_for(std::vector<ListedCommand> commands) {
  int clock = 0;
  for (std::string done; done.size() < commands.size(); ++clock) {
    const std::string before = done;
    for (ListedCommand& command : commands) {
      if (may_start(command, before) && --command.time == 0) done += command.name;
    }
  }
  return clock;
}

Expected solve_events(const std::string& form, const std::string& text) {
  const std::vector<ListedCommand> commands = commands_in(text);
  if (form == "time") return whole_numbers({milliseconds_for(commands)});
  std::vector<std::string> schedules;
  add_schedules(commands, "", schedules);
  if (form == "orders") return whole_numbers({static_cast<int>(schedules.size())});
  const char asked = text_between(text, form == "overlap" ? "time as " : "finished when ", " ")[0];
  std::string letters;
  for (const ListedCommand& other : commands) {
    const auto before = std::count_if(
        schedules.begin(), schedules.end(),
        [&](const std::string& run) { return run.find(other.name) < run.find(asked); });
    const bool always = before == std::ssize(schedules);
    if (form == "overlap" ? before > 0 && !always : always) letters += other.name;
  }
  return letter_set(letters);
}

// It runs a method on ones, with a round for each call.
struct Adder {
  Numbers values;
  int work = 0;
  int rounds = 0;

  explicit Adder(int n) : values(n, 1) {}

  // Every `step`-th element from `first` on adds the one that is `gap` to its left.
  void round(int first, int step, int gap) {
    const Numbers old = values;
    for (int i = first; i < std::ssize(values); i += step, ++work) values[i] += old[i - gap];
    ++rounds;
  }

  void fold() {
    for (; values.size() > 1; ++rounds) {
      Numbers next;
      for (std::size_t i = 0; i < values.size(); i += 2) {
        next.push_back(values[i]);
        if (i + 1 == values.size()) continue;
        next.back() += values[i + 1];
        ++work;
      }
      values = next;
    }
  }
};

Numbers solve_work(const std::string& form, const Numbers& v) {
  if (form == "passes") {
    int launches = 0;
    for (long long reach = 1; reach < v[1]; reach *= v[0]) ++launches;
    return {launches};
  }
  const int n = v[0];
  Adder adder(n);
  if (form == "tree" || form == "loops") {
    adder.fold();
    for (int taken = 2 * n; form == "loops" && taken <= v[1]; taken += n) ++adder.rounds;
    return form == "tree" ? Numbers{adder.work, adder.rounds} : Numbers{adder.rounds};
  }
  for (int gap = 1; gap < n; gap *= 2)
    form == "hillis" ? adder.round(gap, 1, gap) : adder.round(2 * gap - 1, 2 * gap, gap);
  for (int gap = n / 4; form == "brent" && gap > 0; gap /= 2)
    adder.round(3 * gap - 1, 2 * gap, gap);
  Numbers scanned(n);
  std::iota(scanned.begin(), scanned.end(), 1);
  EXPECT_EQ(adder.values, scanned);
  return {adder.work, adder.rounds};
}

double solve_roofline(const std::string& form, const Numbers& v) {
  if (form == "intensity")
    return (v[2] + v[2]) / static_cast<double>((v[0] + v[1]) * sizeof(float));
  const double operations = v[2] * 1e6 * v[4];
  const double moving = v[2] * 1e6 * v[3] / (v[0] * 1e9);
  const double computing = operations / (v[1] * 1e9);
  const double seconds = std::max(moving, computing);
  EXPECT_GT(std::abs(moving - computing), 0.01 * seconds);
  if (form == "bound") return moving > computing ? 0 : 1;
  if (form == "roof") return operations / seconds / 1e9;
  return form == "time" ? seconds * 1e3 : 100 * seconds / (v[5] * 1e-3);
}

// By the laws as textbooks state them, with the serial share of the time.
double solve_amdahl(const std::string& form, const Numbers& v) {
  if (form == "speedup") return 1 / (1 - v[0] / 100.0 + v[0] / 100.0 / v[1]);
  if (form == "limit") return 1 / (v[0] / static_cast<double>(v[0] + v[1]));
  if (form == "bus") return v[0] * 1e-3 / (v[1] * 1e-3 + v[2] * 1e6 / (v[3] * 1e9));
  return v[0] - (v[0] - 1) * (v[1] / static_cast<double>(v[1] + v[2]));
}

// Groups are placed one by one, until something runs out.
double solve_occupancy(const std::string& form, Numbers v) {
  int count = 0;
  if (form == "waves") {
    for (; v[2] > 0; ++count) v[2] -= v[0] * v[1];
    return count;
  }
  const int room = v[0];
  for (;; ++count) {
    v[0] -= v[3];
    v[1] -= v[3] * v[4];
    v[2] -= v[5];
    if (std::min({v[0], v[1], v[2]}) < 0) break;
  }
  EXPECT_GT(count, 0);
  return form == "groups" ? count : 100.0 * count * v[3] / room;
}

Expected simulated(const std::string& topic, const std::string& form, const std::string& text) {
  const Numbers v = numbers_in_prose(text);
  if (topic == "ids") return whole_numbers(solve_ids(form, v));
  if (topic == "idle") return whole_numbers(solve_idle(form, v));
  if (topic == "divergence") return whole_numbers(solve_divergence(form, text, v));
  if (topic == "sectors") return decimal_number(solve_sectors(form, text));
  if (topic == "banks") return whole_numbers({solve_banks(form, text)});
  if (topic == "events") return solve_events(form, text);
  if (topic == "work") return whole_numbers(solve_work(form, v));
  if (topic == "amdahl") return decimal_number(solve_amdahl(form, v));
  if (topic == "occupancy") return decimal_number(solve_occupancy(form, v));
  EXPECT_EQ(topic, "roofline") << "a new topic needs a simulation";
  return decimal_number(solve_roofline(form, v));
}

void expect_true_answer(const Topic& topic, const Form& form, const Question& question) {
  SCOPED_TRACE(question.text);
  const Expected truth = simulated(topic.id, form.id.substr(topic.id.size() + 1), question.text);
  EXPECT_EQ(question.expected.letters, truth.letters);
  ASSERT_EQ(question.expected.numbers.size(), truth.numbers.size());
  for (std::size_t i = 0; i < truth.numbers.size(); ++i)
    EXPECT_NEAR(question.expected.numbers[i], truth.numbers[i], 1e-9 * truth.numbers[i]);
  EXPECT_EQ(mark_reply(question.expected, answer_text(question.expected)), Mark::right);
}

TEST(QuizAnswers, AgreeWithASimulationAndVary) {
  for (const Topic& topic : computed_topics()) {
    EXPECT_GE(topic.forms.size(), 3U) << topic.id;
    for (const Form& form : topic.forms) {
      Dice dice(7);
      std::set<std::string> answers;
      std::set<std::string> explanations;
      for (int round = 0; round < 100 && !HasFailure(); ++round) {
        const Question question = form.make(dice);
        expect_true_answer(topic, form, question);
        answers.insert(answer_text(question.expected));
        explanations.insert(question.explanation);
      }
      ASSERT_GE(answers.size(), 2U) << form.id;
      EXPECT_GE(explanations.size(), std::max<std::size_t>(answers.size(), 6)) << form.id;
    }
  }
}

}  // namespace
}  // namespace workbook::quiz
