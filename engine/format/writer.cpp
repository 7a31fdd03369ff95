#include "engine/format/writer.h"

#include "engine/format/jsonl_writer.h"
#include "engine/format/tickrec/writer.h"
#include "tickscope/model/error.h"

namespace tickscope {

Encoding encoding_for(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".tickrec") return Encoding::tickrec;
  if (extension == ".jsonl") return Encoding::jsonl;
  throw InputError(path.string() + ": a recording's name must end in .tickrec or .jsonl");
}

std::unique_ptr<RecordingWriter> make_writer(std::shared_ptr<File> file, Encoding encoding,
                                             const Header& header, IdTableRef ids) {
  if (!ids) ids = std::make_shared<const IdTable>();
  if (encoding == Encoding::jsonl) return std::make_unique<JsonlWriter>(file, header, std::move(ids));
  return std::make_unique<tickrec::Writer>(std::move(file), header, std::move(ids));
}

}  // namespace tickscope
