#include "engine/format/json/key_hints.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace tickscope {
namespace {

/// Box2D's, Matter.js's and common netcode's words for our keys, as `plain_letters` between spaces.
constexpr auto other_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"kind", " type bodytype isstatic static dynamic "},
    {"position", " pos location x y "},
    {"angle", " rot rotation "},
    {"velocity", " vel linearvelocity "},
    {"spin", " angularvelocity "},
    {"shapes", " shape fixture fixtures hitboxes colliders "},
    {"center", " centre offset pos position x y "},
    {"circle", " radius "},
    {"box", " rect rectangle size "},
    {"polygon", " points vertices "},
    {"sensor", " issensor trigger istrigger "},
    {"filter", " collisionfilter "},
    {"category", " categorybits "},
    {"mask", " maskbits "},
    {"group", " groupindex "},
    {"rtt_ms", " rtt ping pingms "},
    {"view_ms", " viewtime viewtimems rendertime rendertimems "},
    {"used_ms", " usedtime usedtimems rewindms rewindtime rewindtimems "},
});

struct Place {
  std::string_view beside;  ///< A key that only the object in which these are misplaced knows.
  std::string_view keys;
  std::string_view proper;
};

constexpr std::array places{
    Place{"kind", " density friction restitution sensor filter part box circle polygon ", "in a shape"},
    Place{"sensor", " category mask group ", R"(in the shape's "filter")"},
    Place{"kind", " mask ", R"(in a shape's "filter")"},
    Place{"shooter", " usedms ", R"(in the shot's "server")"},
    Place{"shooter", " poses absent ", R"(in the shot's "server" or "client")"},
    Place{"hit", " viewms nowms rttms interpms ignore width ", "on the shot itself"},
    Place{"format", " maxrewindms historyms tolerancems offsetms ", R"(in "policy")"},
};

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      diagonal = std::exchange(row[j + 1],
                               std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)}));
    }
  }
  return row.back();
}

/// So that "usedMs" and "used_ms" are the same.
std::string plain_letters(std::string_view key) {
  std::string letters;
  for (const char c : key.substr(0, 64)) {
    if (c != '_' && c != '-' && c != ' ') letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  }
  return letters;
}

bool lists(std::string_view words, const std::string& letters) {
  return words.find(" " + letters + " ") != std::string_view::npos;
}

bool knows(std::span<const std::string_view> known, std::string_view key) {
  return std::ranges::find(known, key) != known.end();
}

}  // namespace

KeyHint nearest_key(std::string_view key, std::span<const std::string_view> known) {
  const std::string letters = plain_letters(key);
  for (const auto& [ours, theirs] : other_words) {
    if (knows(known, ours) && lists(theirs, letters)) return {ours, true};
  }
  const auto distance = [&](std::string_view ours) { return edit_distance(letters, plain_letters(ours)); };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  const std::size_t edits = distance(nearest);
  // One other letter in so short a word makes another word, as "skin" is to "spin".
  const bool other_word = nearest.size() <= 4 && letters.size() == nearest.size() && letters != nearest;
  const bool few_edits = edits <= nearest.size() / 3 && !other_word;
  const bool shuffled = edits == 2 && std::ranges::is_permutation(letters, plain_letters(nearest));
  return {nearest, (few_edits || shuffled) && letters.starts_with(nearest[0])};
}

std::string unknown_key_text(std::string_view path, std::string_view nearest) {
  return fmt::format(R"({}: unknown key, which has no effect; the nearest known one is "{}")", path, nearest);
}

std::optional<std::string_view> proper_place(std::string_view key, std::span<const std::string_view> known) {
  const std::string letters = plain_letters(key);
  for (const Place& place : places) {
    if (knows(known, place.beside) && lists(place.keys, letters)) return place.proper;
  }
  return std::nullopt;
}

}  // namespace tickscope
