// Goes through a recording's notes with a parser that takes only some of them, and passes over the rest
// unread.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

/// `Parser::parse` gives an optional record for a stored line. It refers to the recording, which must not be
/// refreshed meanwhile.
template <class Parser>
class ParsedNotes {
 public:
  using Record = decltype(std::declval<Parser>().parse(""))::value_type;

  ParsedNotes(const Recording& recording, Tick first, Parser parser)
      : recording_(&recording),
        first_(first),
        parser_(std::move(parser)),
        next_chunk_(recording.first_chunk_reaching(first)) {}

  /// The next record, unless it is of a later tick than this.
  std::optional<Record> take_until(Tick last) {
    // In version 1, a record with one of the newer names is the game's own.
    if (recording_->header().version < 2) return std::nullopt;
    while (!next_ || tick_of(*next_) < first_) {
      if (position_ >= lines_.size()) {
        std::optional<std::string> lines = recording_->note_lines(next_chunk_);
        if (!lines) return std::nullopt;
        lines_ = std::move(*lines);
        position_ = 0;
        ++next_chunk_;
        continue;
      }
      const std::string_view rest = std::string_view(lines_).substr(position_);
      const std::string_view line = rest.substr(0, rest.find('\n'));
      position_ += line.size() + 1;
      next_ = parser_.parse(line);
    }
    return tick_of(*next_) <= last ? std::exchange(next_, std::nullopt) : std::nullopt;
  }

 private:
  const Recording* recording_;
  Tick first_;
  Parser parser_;
  std::size_t next_chunk_;
  std::string lines_;
  std::size_t position_ = 0;
  std::optional<Record> next_;
};

}  // namespace tickscope
