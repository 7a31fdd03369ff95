#include "engine/format/text/skim.h"

#include <nlohmann/json.hpp>

#include <istream>

#include "engine/model/limits.h"

namespace tickscope {
namespace {

using Json = nlohmann::json;

class TextBuffer final : public std::streambuf {
 public:
  explicit TextBuffer(TextReader& reader) : reader_(&reader) {}

 protected:
  int_type underflow() override {
    const std::span<char> block = reader_->next_block();
    setg(block.data(), block.data(), block.data() + block.size());
    return block.empty() ? traits_type::eof() : traits_type::to_int_type(block[0]);
  }

 private:
  TextReader* reader_;
};

/// Each method returns whether to go on.
class Skimmer {
 public:
  explicit Skimmer(const std::function<bool(const JsonKey&)>& found) : found_(&found) {}
  Skimmed result() const { return {in_list_, taken_}; }

  bool null() { return value(); }
  bool boolean(bool /*value*/) { return value(); }
  bool number_integer(std::int64_t /*value*/) { return value(); }
  bool number_unsigned(std::uint64_t /*value*/) { return value(); }
  bool number_float(double /*value*/, const std::string& /*text*/) { return value(); }
  bool string(std::string& text) { return value(text); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return offer({}) && ++depth_ <= limits::nesting; }
  bool start_array(std::size_t size) {
    if (in_list_ && depth_ == 1) return false;
    in_list_ = in_list_ || depth_ == 0;
    return start_object(size);
  }
  bool end_object() { return --depth_ >= key_depth(); }
  bool end_array() { return end_object(); }
  bool key(std::string& name) {
    if (depth_ == key_depth()) key_ = name;
    return true;
  }
  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    return false;
  }

 private:
  std::size_t key_depth() const { return in_list_ ? 2 : 1; }
  bool value(std::string_view text = {}) { return depth_ >= key_depth() && offer(text); }
  bool offer(std::string_view text) {
    taken_ = depth_ == key_depth() && (*found_)({in_list_, key_, text});
    return !taken_;
  }

  const std::function<bool(const JsonKey&)>* found_;
  std::size_t depth_ = 0;
  bool in_list_ = false;
  std::string key_;
  bool taken_ = false;
};

}  // namespace

Skimmed skim_json(TextReader& reader, const std::function<bool(const JsonKey&)>& found) {
  TextBuffer buffer(reader);
  std::istream stream(&buffer);
  Skimmer skimmer(found);
  Json::sax_parse(stream, &skimmer, Json::input_format_t::json, false, true);
  return skimmer.result();
}

}  // namespace tickscope
