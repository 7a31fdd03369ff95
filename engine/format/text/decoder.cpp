#include "engine/format/text/decoder.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <array>

namespace tickscope {
namespace {

/// Returns how many of the bytes it has used.
template <class Encoding>
std::size_t to_utf8(std::string_view bytes, std::string& text) {
  struct Units {
    using Ch = typename Encoding::Ch;
    rapidjson::MemoryStream source;
    bool cut_off = false;

    Ch Take() {  // NOLINT(readability-identifier-naming): RapidJSON's name.
      cut_off = source.size_ - source.Tell() < sizeof(Ch);
      return Encoding::Take(source);
    }
  };
  struct Appender {
    std::string* text;

    void Put(char byte) const { *text += byte; }  // NOLINT(readability-identifier-naming): RapidJSON's name.
  } converted{&text};
  std::size_t used = 0;
  while (true) {
    Units units{{bytes.data() + used, bytes.size() - used}};
    unsigned letter = 0;
    // Half an emoji is not whole, as in a name that JavaScript has cut short.
    const bool whole = Encoding::Decode(units, &letter) && (letter < 0xD800 || letter > 0xDFFF);
    if (units.cut_off) return used;
    rapidjson::UTF8<>::Encode(converted, whole ? letter : 0xFFFD);
    used += whole ? units.source.Tell() : sizeof(typename Encoding::Ch);
  }
}

}  // namespace

Decoder::Decoder(std::string_view start) {
  rapidjson::MemoryStream bytes(start.data(), start.size());
  const rapidjson::UTFType type =
      rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType();
  // UTF-8 is left as it is. The JSON parser checks it, and names the place of a bad byte.
  convert_ = std::array<Convert, 5>{nullptr, to_utf8<rapidjson::UTF16LE<char16_t>>,
                                    to_utf8<rapidjson::UTF16BE<char16_t>>, to_utf8<rapidjson::UTF32LE<>>,
                                    to_utf8<rapidjson::UTF32BE<>>}[type];
}

void Decoder::decode(std::string_view bytes, std::string& text) {
  if (is_utf8()) {
    text += bytes;
    return;
  }
  waiting_ += bytes;
  waiting_.erase(0, convert_(waiting_, text));
}

}  // namespace tickscope
