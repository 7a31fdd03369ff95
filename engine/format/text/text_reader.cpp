#include "engine/format/text/text_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/model/limits.h"
#include "tickscope/model/error.h"

namespace tickscope {

TextReader::TextReader(std::shared_ptr<const File> file, Growth growth)
    : file_(std::move(file)), growth_(std::move(growth)), decoder_(file_->read(0, 4)) {
  fill();
  // Old Mac line ends. A carriage return at the very end of the block may yet be followed by a line feed.
  if (text_.find('\n') == std::string::npos && text_.find('\r') < text_.size() - 1) line_end_ = '\r';
}

bool TextReader::fill() {
  text_.erase(0, position_);
  position_ = 0;
  const auto read = [&] {
    std::string block = file_->read(offset_, 1 << 18);
    if (growth_.intact && !growth_.intact()) block.clear();
    return block;
  };
  std::string bytes = read();
  while (bytes.empty() && growth_.wait && growth_.wait()) bytes = read();
  offset_ += bytes.size();
  // Space that was set aside and never written may be longer than any line.
  const bool more_zeros = text_.ends_with('\0') && bytes.find_first_not_of('\0') == std::string::npos;
  if (!more_zeros) decoder_.decode(bytes, text_);
  return !bytes.empty();
}

std::optional<std::string_view> TextReader::next_line() {
  std::size_t end = text_.find(line_end_, position_);
  while (end == std::string::npos) {
    const std::size_t searched = text_.size() - position_;
    if (searched > limits::line_bytes) {
      throw InputError(
          fmt::format("line {}: longer than the limit of {} MB", line_number_ + 1, limits::line_bytes >> 20));
    }
    const bool more = fill();
    if (!more && text_.empty()) return std::nullopt;
    end = more ? text_.find(line_end_, searched) : text_.size();
  }
  std::string_view line(text_.data() + position_, end - position_);
  whole_line_ = std::string_view(text_).substr(position_, line.size() + 1);
  position_ += whole_line_.size();
  ++line_number_;
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return line;
}

std::optional<std::string_view> TextReader::next_filled_line() {
  auto line = next_line();
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (line && std::ranges::all_of(*line, is_space)) line = next_line();
  return line;
}

std::span<char> TextReader::next_block() {
  while (position_ == text_.size() && fill()) {
  }
  return std::span(text_).subspan(std::exchange(position_, text_.size()));
}

std::string TextReader::rest() {
  const auto check = [](std::uint64_t size) {
    if (size > limits::block_bytes)
      throw InputError(fmt::format("larger than the limit of {} MB", limits::block_bytes >> 20));
  };
  check(file_->size() / (is_utf8() ? 1 : 2));
  std::string all;
  while (const auto line = next_line()) {
    check(all.size());
    all.append(*line).push_back('\n');
  }
  return all;
}

bool is_comment(std::string_view line) {
  if (line.starts_with('{')) return false;
  line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
  return line.starts_with("//") ||
         (line.starts_with("/*") && line.find("*/", 2) == line.find_last_not_of(" \t\r") - 1);
}

}  // namespace tickscope
