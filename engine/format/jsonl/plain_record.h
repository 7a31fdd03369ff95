// A fast way in for the usual `frame`, `send` and `receive` records, which are nearly all of a large log.
#pragma once

#include <variant>

#include "engine/model/id_table.h"
#include "tickscope/model/frame.h"
#include "tickscope/model/message.h"
#include "tickscope/model/shot.h"

namespace tickscope {

struct PlainFrame {
  Tick tick{};
  std::optional<double> time_ms;
  std::optional<std::uint64_t> hash;
  std::vector<BodyRow> rows;
  std::vector<Contact> contacts;
};

/// It uses simdjson, and keeps that library's header out of everything else. Each method gives nothing for
/// another type of record, an unknown field or any fault. Those go the general way, which keeps what it does
/// not know and says what is wrong.
class PlainRecordParser {
 public:
  PlainRecordParser();
  PlainRecordParser(const PlainRecordParser&) = delete;
  PlainRecordParser& operator=(const PlainRecordParser&) = delete;
  ~PlainRecordParser();

  std::optional<PlainFrame> frame(std::string_view line, IdTable& ids);
  std::optional<Message> message(std::string_view line);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace tickscope
