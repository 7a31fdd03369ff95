#include "ui/render/letters.h"

#include <fribidi.h>
#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace tickscope::ui {
namespace {

bool runs_right_to_left(char32_t letter) {
  const FriBidiCharType type = fribidi_get_bidi_type(letter);
  return type == FRIBIDI_TYPE_RTL || type == FRIBIDI_TYPE_AL;
}

bool is_accent(char32_t letter) { return fribidi_get_bidi_type(letter) == FRIBIDI_TYPE_NSM; }

/// Past the last right-to-left letter that only spaces and joiners part from the one at `start`.
std::size_t end_of_run(std::u32string_view letters, std::size_t start) {
  std::size_t end = start;
  for (std::size_t at = start; at < letters.size(); ++at) {
    if (runs_right_to_left(letters[at]) || (at == end && is_accent(letters[at]))) {
      end = at + 1;
    } else if (std::u32string_view(U" \u200C\u200D").find(letters[at]) == std::u32string_view::npos) {
      break;
    }
  }
  return end;
}

std::u32string turned_round(std::u32string_view run) {
  const std::vector<FriBidiChar> written(run.begin(), run.end());
  std::vector<FriBidiChar> drawn(written.size());
  FriBidiParType direction = FRIBIDI_PAR_RTL;
  const auto count = static_cast<FriBidiStrIndex>(written.size());
  if (fribidi_log2vis(written.data(), count, &direction, drawn.data(), nullptr, nullptr, nullptr) == 0)
    return std::u32string(run);
  // This takes out the joiners, and the filler that stands for the second letter of a ligature.
  const FriBidiStrIndex kept = fribidi_remove_bidi_marks(drawn.data(), count, nullptr, nullptr, nullptr);
  return {drawn.begin(), drawn.begin() + std::max(kept, 0)};
}

}  // namespace

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  for (const char *at = text.data(), *end = at + text.size(); at < end;) {
    unsigned letter = 0;
    at += std::max(ImTextCharFromUtf8(&letter, at, end), 1);
    letters += static_cast<char32_t>(letter);
  }
  return letters;
}

std::string text_of(std::u32string_view letters) {
  const std::vector<FriBidiChar> points(letters.begin(), letters.end());
  std::string text(4 * points.size() + 1, '\0');
  text.resize(fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, points.data(),
                                         static_cast<FriBidiStrIndex>(points.size()), text.data()));
  return text;
}

std::u32string in_drawing_order(std::u32string_view letters) {
  std::u32string drawn;
  for (std::size_t at = 0; at < letters.size();) {
    if (!runs_right_to_left(letters[at])) {
      drawn += letters[at++];
      continue;
    }
    const std::size_t end = end_of_run(letters, at);
    drawn += turned_round(letters.substr(at, end - at));
    at = end;
  }
  return drawn;
}

}  // namespace tickscope::ui
