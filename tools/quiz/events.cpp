// Questions about the order of commands.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

struct QueuedCommand {
  int queue = 0;  // 1 or 2 if the queues are in order; 0 in the one that is out of order.
  int milliseconds = 0;
  std::set<int> wait_list{};
  std::set<int> directly_after{};  // The wait list, and the command before it in an in-order queue.
  std::set<int> after{};           // All that are certain to have finished when it starts.
};

using TaskGraph = std::vector<QueuedCommand>;

char letter_of(int command) {
  return static_cast<char>('A' + command);
}

std::string letters_of(const std::set<int>& commands) {
  std::string letters;
  for (const int command : commands) letters += letter_of(command);
  return letters;
}

std::string names_of(const std::set<int>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const int command : commands) names.emplace_back(1, letter_of(command));
  return names.empty() ? "nothing" : listed(names);
}

TaskGraph random_graph(Dice& dice, int count, bool in_order) {
  TaskGraph graph;
  for (int i = 0; i < count; ++i) {
    QueuedCommand command;
    if (in_order) command.queue = i < 2 ? i + 1 : dice.between(1, 2);
    command.milliseconds = dice.between(1, 9);
    const int waits = in_order ? dice.between(0, 1) : dice.one_of({0, 1, 1, 1, 2, 2});
    for (int tries = 0; tries < waits && i > 0; ++tries) {
      const int other = dice.between(0, i - 1);
      if (!in_order || graph[other].queue != command.queue) command.wait_list.insert(other);
    }
    command.directly_after = command.wait_list;
    for (int other = i - 1; in_order && other >= 0; --other) {
      if (graph[other].queue != command.queue) continue;
      command.directly_after.insert(other);
      break;
    }
    command.after = command.directly_after;
    for (const int other : command.directly_after)
      command.after.insert(graph[other].after.begin(), graph[other].after.end());
    graph.push_back(command);
  }
  return graph;
}

std::string graph_text(const TaskGraph& graph, bool with_times) {
  const bool in_order = graph.front().queue != 0;
  std::string text = fmt::format(
      "The host enqueues these commands from top to bottom, into {}.\n\n| Command |{}{} Wait list "
      "|\n|---|{}{}---|\n",
      in_order ? "two in-order queues, and flushes both" : "one out-of-order queue",
      in_order ? " Queue |" : "", with_times ? " Time |" : "", in_order ? "---|" : "",
      with_times ? "---|" : "");
  for (int i = 0; i < std::ssize(graph); ++i) {
    text += fmt::format("| {} |", letter_of(i));
    if (in_order) text += fmt::format(" {} |", graph[i].queue);
    if (with_times) text += fmt::format(" {} ms |", graph[i].milliseconds);
    text +=
        fmt::format(" {} |\n", graph[i].wait_list.empty() ? "empty" : names_of(graph[i].wait_list));
  }
  return text + "\n";
}

// What the command waits for, and what those wait for.
std::string waits_text(const TaskGraph& graph, int command) {
  std::string text =
      fmt::format("{} waits for {}.", letter_of(command), names_of(graph[command].directly_after));
  for (int other = command - 1; other >= 0; --other) {
    if (graph[command].after.contains(other))
      text +=
          fmt::format(" {} waits for {}.", letter_of(other), names_of(graph[other].directly_after));
  }
  return text;
}

std::string rule_of(const TaskGraph& graph) {
  return graph.front().queue == 0
             ? "In an out-of-order queue, only the wait lists give an order."
             : "A command waits for its wait list, and for the command before it in its own queue.";
}

Question finished_before(Dice& dice, bool in_order) {
  const TaskGraph graph = random_graph(dice, 6, in_order);
  const int asked = dice.between(4, 5);
  return {graph_text(graph, false) +
              fmt::format("Which commands are certain to have finished when {} starts? Give their "
                          "letters, or \"none\".",
                          letter_of(asked)),
          letter_set(letters_of(graph[asked].after)),
          fmt::format("{} {} Nothing else is certain.", rule_of(graph), waits_text(graph, asked))};
}

Question at_the_same_time(Dice& dice) {
  const bool in_order = dice.below(2) == 0;
  const TaskGraph graph = random_graph(dice, 6, in_order);
  const int asked = dice.between(2, 3);
  std::set<int> later;
  std::set<int> unordered;
  for (int other = 0; other < std::ssize(graph); ++other) {
    if (other == asked || graph[asked].after.contains(other)) continue;
    (graph[other].after.contains(asked) ? later : unordered).insert(other);
  }
  return {graph_text(graph, false) +
              fmt::format("Which commands may run at the same time as {}? Give their letters, or "
                          "\"none\".",
                          letter_of(asked)),
          letter_set(letters_of(unordered)),
          fmt::format("{0} Follow the waits in both directions, also through other commands.\n\n"
                      "- Certain to be before {1}: {2}.\n- Certain to be after {1}: {3}.\n"
                      "- In no certain order with {1}: {4}.",
                      rule_of(graph), letter_of(asked), names_of(graph[asked].after),
                      names_of(later), names_of(unordered))};
}

Question shortest_time(Dice& dice) {
  const bool in_order = dice.below(2) == 0;
  const TaskGraph graph = random_graph(dice, 5, in_order);
  std::vector<int> ends;
  std::string table = "| Command | Waits for | Starts | Ends |\n|---|---|---|---|\n";
  for (int i = 0; i < std::ssize(graph); ++i) {
    int start = 0;
    for (const int other : graph[i].directly_after) start = std::max(start, ends[other]);
    ends.push_back(start + graph[i].milliseconds);
    table += fmt::format("| {} | {} | {} | {} |\n", letter_of(i), names_of(graph[i].directly_after),
                         start, ends.back());
  }
  Expected expected = whole_numbers({*std::max_element(ends.begin(), ends.end())});
  expected.unit = "ms";
  return {
      graph_text(graph, true) +
          "The device can run any number of commands at the same time. What is the shortest time "
          "in which all can finish, in ms?",
      expected,
      fmt::format("{} A command starts as soon as all that it waits for have ended.\n\n{}",
                  rule_of(graph), table)};
}

Question possible_orders(Dice& dice) {
  const TaskGraph graph = random_graph(dice, 4, false);
  std::vector<std::string> orders;
  std::string order = "ABCD";
  do {
    bool allowed = true;
    for (int i = 0; i < std::ssize(graph); ++i) {
      for (const int other : graph[i].wait_list)
        allowed = allowed && order.find(letter_of(other)) < order.find(letter_of(i));
    }
    if (allowed) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return {
      graph_text(graph, false) +
          "The device runs one command at a time. In how many different orders may it run them?",
      whole_numbers({static_cast<int>(orders.size())}),
      fmt::format("{} Each command must come after those in its list, which allows {}.",
                  rule_of(graph), listed(orders))};
}

}  // namespace

Topic events_topic() {
  return {"events",
          "The order of commands",
          {{"events.waits", [](Dice& dice) { return finished_before(dice, false); }},
           {"events.queues", [](Dice& dice) { return finished_before(dice, true); }},
           {"events.overlap", at_the_same_time},
           {"events.time", shortest_time},
           {"events.orders", possible_orders}}};
}

}  // namespace workbook::quiz
