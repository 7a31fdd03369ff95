// Guesses what an unknown key was meant to be.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace tickscope {

struct KeyHint {
  std::string_view nearest;
  bool close = false;  ///< It is a slip of the pen for `nearest`, or another engine's word for it.
};

/// `known` must not be empty.
KeyHint nearest_key(std::string_view key, std::span<const std::string_view> known);
/// For a key of ours that stands at the wrong level, such as "in a shape". The object's known keys tell what
/// it is.
std::optional<std::string_view> proper_place(std::string_view key, std::span<const std::string_view> known);

}  // namespace tickscope
