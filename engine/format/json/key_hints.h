// Guesses what an unknown key was meant to be.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tickscope {

struct KeyHint {
  std::string_view nearest;
  bool close = false;  ///< It is a slip of the pen for `nearest`, or another engine's word for it.
};

/// `known` must not be empty.
KeyHint nearest_key(std::string_view key, std::span<const std::string_view> known);
/// The warning for such a key at this place.
std::string unknown_key_text(std::string_view path, std::string_view nearest);
/// For a key of ours that stands at the wrong level, such as "in a shape". The object's known keys tell what
/// it is.
std::optional<std::string_view> proper_place(std::string_view key, std::span<const std::string_view> known);

}  // namespace tickscope
