// A fast way in for the usual `frame` record, which is nearly all of a large capture.
#pragma once

#include "tickscope/model/frame.h"
#include "tickscope/model/shot.h"

namespace tickscope {

struct PlainFrame {
  Tick tick{};
  std::optional<double> time_ms;
  std::optional<std::uint64_t> hash;
  std::vector<BodyRow> rows;
  std::vector<Contact> contacts;
};

/// It uses simdjson, and keeps that library's header out of everything else.
class PlainFrameParser {
 public:
  PlainFrameParser();
  PlainFrameParser(const PlainFrameParser&) = delete;
  PlainFrameParser& operator=(const PlainFrameParser&) = delete;
  ~PlainFrameParser();

  /// Empty for another type of record, an unknown field or any fault. Those go the general way, which keeps
  /// what it does not know and says what is wrong.
  std::optional<PlainFrame> parse(std::string_view line);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace tickscope
