#include "engine/io/text_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/model/error.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

/// The control at the start of the text that would turn the rest of a line round, or else 0.
char32_t direction_control(std::string_view text) {
  if (text.size() < 3 || text[0] != '\xE2' || (text[1] & 0xC0) != 0x80 || (text[2] & 0xC0) != 0x80) return 0;
  const char32_t code = 0x2000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ? code : 0;
}

}  // namespace

TextReader::TextReader(std::shared_ptr<const File> file, Growth growth)
    : file_(std::move(file)), growth_(std::move(growth)) {
  const std::string start = file_->read(0, 3);
  // JSON starts with an ASCII character, so a zero byte beside it gives away UTF-16 that has no mark.
  if (start.size() >= 2 && (start.starts_with("\xFF\xFE") || (start[0] != 0 && start[1] == 0)))
    encoding_ = Encoding::utf16_little;
  if (start.size() >= 2 && (start.starts_with("\xFE\xFF") || (start[0] == 0 && start[1] != 0)))
    encoding_ = Encoding::utf16_big;
  fill();
  // Old Mac line ends. A carriage return at the very end of the block may yet be followed by a line feed.
  if (text_.find('\n') == std::string::npos && text_.find('\r') < text_.size() - 1) line_end_ = '\r';
}

bool TextReader::fill() {
  text_.erase(0, position_);
  position_ = 0;
  const auto read = [&] {
    std::string block = file_->read(offset_, 1 << 18);
    if (encoding_ != Encoding::utf8) block.resize(block.size() / 2 * 2);
    if (growth_.intact && !growth_.intact()) block.clear();
    return block;
  };
  std::string bytes = read();
  while (bytes.empty() && growth_.wait && growth_.wait()) bytes = read();
  offset_ += bytes.size();
  if (encoding_ == Encoding::utf8) {
    text_ += bytes;
    return !bytes.empty();
  }
  const std::size_t high_byte = encoding_ == Encoding::utf16_big ? 0 : 1;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = static_cast<unsigned char>(bytes[i + high_byte]) << 8 |
                          static_cast<unsigned char>(bytes[i + 1 - high_byte]);
    const bool high = (unit & 0xFC00) == 0xD800;
    const bool low = (unit & 0xFC00) == 0xDC00;
    if (low != (high_surrogate_ != 0)) append_utf8(text_, 0xFFFD);
    if (low && high_surrogate_ != 0)
      append_utf8(text_, 0x10000 + ((high_surrogate_ & 0x3FF) << 10 | (unit & 0x3FF)));
    if (!low && !high) append_utf8(text_, unit);
    high_surrogate_ = high ? unit : 0;
  }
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
  while (line && line->find_first_not_of(" \t\r\n") == std::string_view::npos) line = next_line();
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
  line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
  return line.starts_with("//") ||
         (line.starts_with("/*") && line.find("*/", 2) == line.find_last_not_of(" \t\r") - 1);
}

namespace {

/// `as_json` leaves alone the line ends between values, and writes only escapes that JSON has.
std::string with_controls_escaped(std::string_view text, bool as_json) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (const char32_t code = direction_control(text.substr(i))) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
      i += 2;
      continue;
    }
    auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are controls too, and take two bytes.
    const bool wide_control =
        byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (wide_control) byte = static_cast<unsigned char>(text[++i]);
    if ((byte < 0x20 && !as_json) || byte == 0x7F || wide_control) {
      shown += fmt::format("\\{}{:02x}", as_json ? "u00" : "x", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return with_controls_escaped(text, false); }

std::string printable_json(std::string_view json) { return with_controls_escaped(json, true); }

}  // namespace tickscope
