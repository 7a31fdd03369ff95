// Turns a JSON file's bytes into UTF-8. RapidJSON names the encoding, since it is the one library at hand
// that knows UTF-16 with no byte-order mark, and iconv converts.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace tickscope {

class Decoder {
 public:
  /// Takes the file's first four bytes.
  explicit Decoder(std::string_view start);

  bool is_utf8() const { return !converter_; }
  /// Appends to `text`. A letter that is cut off at the end comes with the next bytes.
  void decode(std::string_view bytes, std::string& text);

 private:
  std::shared_ptr<void> converter_;
  std::size_t unit_bytes_ = 1;
  std::string waiting_;
};

}  // namespace tickscope
