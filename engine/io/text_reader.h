// Reads a text file as UTF-8 lines, whatever its byte-order mark, encoding and line ends.
#pragma once

#include <functional>
#include <optional>

#include "engine/io/file.h"

namespace tickscope {

/// It takes UTF-8, and UTF-16 of either byte order, with or without a mark.
class TextReader {
 public:
  /// At the end of the file it calls `wait`, if there is one, and reads on for as long as that returns true.
  explicit TextReader(std::shared_ptr<const File> file, std::function<bool()> wait = {});

  /// Without its line end, and valid until the next call. Throws InputError for a line over the limit.
  std::optional<std::string_view> next_line();
  /// As `next_line`, passing over blank ones.
  std::optional<std::string_view> next_filled_line();
  std::string rest();
  /// Of the line last returned, from 1.
  std::size_t line_number() const { return line_number_; }
  std::uint64_t bytes_read() const { return offset_; }

 private:
  enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big };
  /// Drops the lines that were returned, and adds a block. False at the end of the file.
  bool fill();

  std::shared_ptr<const File> file_;
  std::function<bool()> wait_;
  Encoding encoding_ = Encoding::utf8;
  char line_end_ = '\n';
  std::uint64_t offset_ = 0;
  std::string text_;
  std::size_t position_ = 0;
  std::size_t line_number_ = 0;
  char32_t high_surrogate_ = 0;
};

/// Whether a line holds only a comment.
bool is_comment(std::string_view line);

/// The text with control characters shown as escapes, so that a file cannot send commands to a terminal,
/// or make the words and numbers after a name read backwards.
std::string printable(std::string_view text);
/// Likewise, and still the same JSON value.
std::string printable_json(std::string_view json);

}  // namespace tickscope
