#include "engine/format/jsonl/splice_marks.h"

#include "engine/format/jsonl/line_parser.h"
#include "engine/format/jsonl/parse_record.h"
#include "engine/format/jsonl/tick_assembler.h"
#include "engine/format/text/text_reader.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

class Splicer {
 public:
  Splicer(const MarkEdits& edits, File& out)
      : edits_(edits.within({Tick{}, Tick{limits::tick}})), out_(&out) {}

  void take(std::string_view line, std::string_view whole_line) {
    const bool is_record = line.find_first_not_of(" \t\r\n") != std::string_view::npos && !is_comment(line);
    if (is_record && !edits_.empty() && !keeps(line)) return;
    if (is_record) last_record_ = line;
    write(whole_line);
    const std::string_view line_end = whole_line.substr(line.data() + line.size() - whole_line.data());
    at_line_start_ = !line_end.empty();
    if (at_line_start_) line_end_ = line_end;
  }

  bool finish() {
    add_marks_before(Tick{limits::tick + 1});
    out_->append(pending_);
    bool mended = false;
    return ended_ || parse_record(last_record_, mended).root().get("type").text() == "end";
  }

 private:
  /// Adds the marks that belong before this record. False if it is a mark to remove.
  bool keeps(std::string_view line) {
    if (const auto record = json_.parse(line)) return keeps(*record);
    bool mended = false;
    return keeps(parse_record(line, mended).root());
  }

  bool keeps(JsonValue record) {
    const std::string& type = record.get("type").text();
    if (type == "header") return true;
    const Tick tick = read_as<Tick>(record.get("tick"));
    ended_ = ended_ || type == "end";
    add_marks_before(type == "end" ? tick + 1 : tick);
    return type != "mark" || !erase_one(edits_.removed, std::get<Mark>(read_note(record)));
  }

  void add_marks_before(Tick tick) {
    std::vector<Mark>& added = edits_.added;
    const auto end = std::ranges::lower_bound(added, tick, {}, &Mark::tick);
    for (auto mark = added.begin(); mark != end; ++mark) {
      if (!std::exchange(at_line_start_, true)) write(line_end_);
      write(note_json(*mark) + line_end_);
    }
    added.erase(added.begin(), end);
  }

  void write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() > 1 << 20) out_->append(std::exchange(pending_, {}));
  }

  MarkEdits edits_;  ///< Those that are still to be made. Once there are none, lines are not parsed.
  File* out_;
  JsonLineParser json_;
  std::string pending_;
  std::string line_end_ = "\n";
  std::string last_record_;
  bool at_line_start_ = true;
  bool ended_ = false;
};

}  // namespace

bool splice_marks(const std::shared_ptr<const File>& source, const MarkEdits& edits, File& out,
                  Progress& progress) {
  return located(source->name(), [&] {
    const auto size = static_cast<double>(source->size());
    Splicer splicer(edits, out);
    TextReader reader(source);
    while (const auto line = reader.next_line()) {
      progress.report(static_cast<double>(reader.bytes_read()), size);
      on_line(reader.line_number(), [&] { splicer.take(*line, reader.whole_line()); });
    }
    return splicer.finish();
  });
}

}  // namespace tickscope
