#include <fmt/format.h>

#include <map>
#include <ranges>

#include "tests/bench/bench.h"

int main(int argc, char** argv) try {
  using namespace tickscope;
  using namespace tickscope::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 2 && words[0].starts_with("--")) {
    const std::map<std::string, void (*)(const std::string&)> parts{
        {"--scrub", scrub_and_print_peak},
        {"--glitches", scan_and_print_peak},
        {"--load", load_and_print_cost},
        {"--join", join_and_print_cost},
        {"--load-each", load_each_and_print_cost}};
    parts.at(words[0])(words[1]);
    return 0;
  }
  using Group = std::pair<std::string, void (*)(const test::Scratch&)>;
  const std::vector<Group> groups{
      {"seek", seeking},      {"hour", long_recordings}, {"shots", shots},
      {"queries", queries},   {"recorder", recorder},    {"analysis", analysis},
      {"levels", levels},     {"window", window_frame},  {"jsonl", text_loading},
      {"match", matches},     {"desync", desyncs},       {"corrections", corrections},
      {"pictures", pictures}, {"attacks", attacks},      {"javascript", javascript},
      {"csharp", csharp},     {"cores", cores}};
  for (const std::string& word : words) {
    if (std::ranges::count(groups, word, &Group::first) == 0)
      throw InputError(fmt::format("the groups are {}", fmt::join(groups | std::views::keys, ", ")));
  }
  fmt::print("| Work | Tickscope | Baseline | Result | Target |\n|---|---|---|---|---|\n");
  for (const auto& [name, run] : groups) {
    if (words.empty() || std::ranges::count(words, name) > 0) run(test::Scratch());
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
