// Reads a text file as UTF-8 lines, whatever its byte-order mark, encoding and line ends.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engine/format/text/decoder.h"
#include "engine/platform/file.h"

namespace tickscope {

/// For a file that another program is still writing.
struct Growth {
  /// Called at the end of the file. Reading goes on for as long as it returns true.
  std::function<bool()> wait;
  /// Called after each read. False says that the file has been written over: those bytes are dropped, and it
  /// ends there.
  std::function<bool()> intact;
};

class TextReader {
 public:
  explicit TextReader(std::shared_ptr<const File> file, Growth growth = {});

  /// Without its line end, and valid until the next call. Throws InputError for a line over the limit.
  std::optional<std::string_view> next_line();
  /// As `next_line`, passing over blank ones.
  std::optional<std::string_view> next_filled_line();
  /// The line last returned, with its line end and any byte-order mark.
  std::string_view whole_line() const { return whole_line_; }
  /// Some of what follows, wherever its lines end; empty at the end. Valid until the next call.
  std::span<char> next_block();
  std::string rest();
  bool is_utf8() const { return decoder_.is_utf8(); }
  /// Of the line last returned, from 1.
  std::size_t line_number() const { return line_number_; }
  std::uint64_t bytes_read() const { return offset_; }

 private:
  /// Drops the lines that were returned, and adds a block. False at the end of the file.
  bool fill();

  std::shared_ptr<const File> file_;
  Growth growth_;
  Decoder decoder_;
  char line_end_ = '\n';
  std::uint64_t offset_ = 0;
  std::string text_;
  std::size_t position_ = 0;
  std::string_view whole_line_;
  std::size_t line_number_ = 0;
};

/// Whether a line holds only a comment.
bool is_comment(std::string_view line);

}  // namespace tickscope
