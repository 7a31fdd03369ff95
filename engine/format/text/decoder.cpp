#include "engine/format/text/decoder.h"

#include <iconv.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "tickscope/model/error.h"

namespace tickscope {

Decoder::Decoder(std::string_view start) {
  rapidjson::MemoryStream bytes(start.data(), start.size());
  const rapidjson::UTFType type =
      rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType();
  if (type == rapidjson::kUTF8) return;  // The JSON parser checks it, and names the place of a bad byte.
  const char* name = std::array{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}[type];
  iconv_t converter = iconv_open("UTF-8", name);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(std::string("this system cannot read ") + name + "; save the file as UTF-8");
  converter_ = {converter, iconv_close};
  unit_bytes_ = type < rapidjson::kUTF32LE ? 2 : 4;
}

void Decoder::decode(std::string_view bytes, std::string& text) {
  if (is_utf8()) {
    text += bytes;
    return;
  }
  waiting_ += bytes;
  char* in = waiting_.data();
  std::size_t in_left = waiting_.size();
  std::size_t out_left = 2 * in_left;
  text.resize(text.size() + out_left);
  char* out = text.data() + text.size() - out_left;
  while (iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ) {
    // Half an emoji, in a name that JavaScript has cut short.
    const std::size_t written = std::string_view("\xEF\xBF\xBD").copy(out, out_left);
    out += written;
    out_left -= written;
    in += unit_bytes_;
    in_left -= unit_bytes_;
  }
  text.resize(text.size() - out_left);
  waiting_.erase(0, waiting_.size() - in_left);
}

}  // namespace tickscope
