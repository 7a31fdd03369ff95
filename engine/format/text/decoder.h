// Turns a JSON file's bytes into UTF-8. RapidJSON does it, since it is the one library at hand that
// knows UTF-16 with no byte-order mark.
#pragma once

#include <string>
#include <string_view>

namespace tickscope {

class Decoder {
 public:
  /// Takes the file's first four bytes.
  explicit Decoder(std::string_view start);

  bool is_utf8() const { return convert_ == nullptr; }
  /// Appends to `text`. A letter that is cut off at the end comes with the next bytes.
  void decode(std::string_view bytes, std::string& text);

 private:
  using Convert = std::size_t (*)(std::string_view bytes, std::string& text);

  Convert convert_;
  std::string waiting_;
};

}  // namespace tickscope
