#include "engine/format/jsonl/reader.h"

#include <fmt/core.h>

#include "engine/format/jsonl/line_parser.h"
#include "engine/format/jsonl/line_tally.h"
#include "engine/format/jsonl/record_signs.h"
#include "engine/format/jsonl/run_parser.h"
#include "engine/format/text/unpack.h"

namespace tickscope {
namespace {

/// One reading of a file. Which run is the last shows only at the end, so each is read as if it were.
class LogReader {
 public:
  LogReader(const std::shared_ptr<const File>& file, const WriterFactory& make, const ReadOptions& options,
            bool sorted)
      : make_(&make),
        options_(&options),
        sorted_(sorted),
        size_(static_cast<double>(file->size())),
        text_(file, {[this] { return wait(); }, options.growth.intact}) {}

  LogForm read(Warnings& warnings, Progress& progress) {
    std::uint64_t reported = 0;
    while (const auto line = text_.next_filled_line()) {
      if (std::exchange(reported, text_.bytes_read()) != text_.bytes_read()) {
        progress.report(static_cast<double>(reported), size_);
        if (options_->on_block && parser_ && failure_.empty()) options_->on_block(parser_->writer());
      }
      if (is_comment(*line)) continue;
      try {
        if (!take(*line)) break;
      } catch (const InputError& error) {
        failure_ = explained(error);
        if (options_->run == form_.runs || in_use()) break;
      }
    }
    if (!failure_.empty() && !(options_->run > form_.runs && form_.runs > 0)) throw InputError(failure_);
    if (form_.runs == 0) throw InputError("there is no whole header");
    if (parser_) finish(warnings);
    return form_;
  }

 private:
  bool in_use() const { return options_->in_use && options_->in_use(); }
  bool wait() {
    const Growth& growth = options_->growth;
    return growth.wait && failure_.empty() && (!parser_ || parser_->pause()) && growth.wait();
  }
  int version() const { return parser_ ? parser_->version() : recording_version; }

  /// Warnings are not shown after an error, so it must name those that are its likely reason.
  std::string explained(const InputError& error) const {
    std::string text = error.what();
    if (!tally_.misspelt().empty()) text += "; also, " + tally_.misspelt();
    if (parser_ && lacks_version_2(parser_->header()))
      text += R"(; also, the header has a "peer", which needs "version": 2)";
    if (form_.runs > 1 && !options_->run && !form_.restarted)
      text += fmt::format("; the header on line {} starts run {}, and --run picks another", first_line_,
                          form_.runs);
    return text;
  }

  /// Takes nearly all the lines of a large log. False if there is any doubt, so that `find_record` must
  /// judge.
  bool take_plain(std::string_view line) {
    const std::size_t start = line.starts_with('{') ? 0 : line.find('{');
    const std::size_t last = line.rfind('}');
    if (start == std::string_view::npos || last == std::string_view::npos || last < start) return false;
    bool surrounded = false;
    for (const std::string_view side : {line.substr(0, start), line.substr(last + 1)}) {
      if (side.empty()) continue;
      const std::size_t first = side.find_first_not_of(" \t\r");
      if (first == std::string_view::npos) continue;
      if (side[first] == '#' || side[first] == '/' || side[first] == '\0' ||
          side.find_first_of("\"{") != std::string_view::npos)
        return false;
      surrounded = true;
    }
    if (!json_.load(line.substr(start, last + 1 - start))) return false;
    const bool plain_note = parser_->can_take_plain(json_);
    const std::optional<JsonValue> json = plain_note ? std::nullopt : json_.value();
    if (!plain_note && !(json && is_surely_a_record(*json, version()))) return false;
    tally_.see_record(surrounded);
    last_surrounded_ = surrounded;
    plain_note ? parser_->take_plain(text_.line_number()) : parser_->take(*json, text_.line_number());
    return true;
  }

  /// Whether what looks a little like a record is rather something of the game's own, since it is written in
  /// another way than the records, or has a type of its own and no place in the run.
  bool is_stray(const RecordLine& found) const {
    if (!found.doubtful) return false;
    if (parser_ && found.surrounded && !last_surrounded_) return true;
    const std::string_view type = found.type();
    if (type.empty() || is_known_type(type, version())) return false;
    const JsonValue json = found.record->root();
    if (!json.find("tick") || seems_misspelt(json, type, version())) return false;
    return !parser_ || !parser_->has_place_for(read_as<Tick>(json.get("tick")));
  }

  /// False if the run that is wanted has ended.
  bool take(std::string_view line) {
    const bool wanted = failure_.empty() && (parser_ || form_.runs == 0);
    if (!wanted && line.find("header") == std::string_view::npos &&
        (form_.runs > 0 || line.find("frame") == std::string_view::npos))
      return true;
    if (wanted && parser_ && take_plain(line)) return true;
    RecordLine found = find_record(line, version());
    if (is_stray(found)) found = {};
    if (found.is_header()) return start_run(found);
    // Frames before any header are the end of a run whose start was rotated away.
    if (form_.runs == 0 && found.type() == "frame") form_.runs = 1;
    if (!wanted) return options_->run != form_.runs;
    if (!tally_.see(found, text_.line_number(), version())) return true;
    if (!parser_) {
      throw InputError(fmt::format(
          R"(line {}: a recording must start with a header, such as {{"type":"header","format":"tickscope",)"
          R"("version":2,"tick_hz":60}}; if the log was rotated, put its earlier parts in front of it)",
          text_.line_number()));
    }
    if (!found.doubtful) last_surrounded_ = found.surrounded;
    parser_->take(found.record->root(), text_.line_number());
    return true;
  }

  bool start_run(const RecordLine& header) {
    if (form_.runs == 0 && !failure_.empty()) return false;
    ++form_.runs;
    form_.restarted = parser_ && (options_->run || in_use());
    if (form_.restarted && header.follows_torn) tally_.see_torn(text_.line_number());
    if (form_.restarted) return false;
    if (form_.runs > 1) tally_ = {};
    parser_.reset();
    failure_.clear();
    if (options_->run > form_.runs) return true;
    first_line_ = text_.line_number();
    last_surrounded_ = header.surrounded;
    tally_.see(header, first_line_, 1);
    on_line(first_line_,
            [&] { parser_.emplace(header.record->root(), *make_, sorted_, [this] { return !in_use(); }); });
    parser_->collect_slips(first_line_);
    return true;
  }

  void finish(Warnings& warnings) {
    try {
      const bool whole = tally_.finish(parser_->has_ended());
      parser_->finish(whole && (!options_->cut_short || form_.restarted));
    } catch (const InputError& error) {
      throw InputError(explained(error));
    }
    form_.plain = form_.runs == 1 && tally_.is_plain() && !parser_->went_back();
    if (form_.runs > 1 && !options_->run && !form_.restarted) {
      warnings.push_back(
          fmt::format("the game started again, so there are {} runs; this is the last, from line "
                      "{}, and --run picks another",
                      form_.runs, first_line_));
    }
    std::ranges::move(tally_.warnings(), std::back_inserter(warnings));
    std::ranges::move(parser_->take_warnings(), std::back_inserter(warnings));
  }

  const WriterFactory* make_;
  const ReadOptions* options_;
  bool sorted_;
  double size_;
  std::optional<RunParser> parser_;
  JsonLineParser json_;
  LineTally tally_;
  LogForm form_{.runs = 0};
  std::size_t first_line_ = 0;
  bool last_surrounded_ = false;  ///< Of the latest record that was surely ours.
  std::string failure_;           ///< It counts only if no later run follows.
  TextReader text_;               ///< Last, since making it may call `wait`.
};

class Discarder final : public RecordingWriter {
 public:
  void write(const Frame& /*frame*/) override {}
  void write(const Note& /*note*/) override {}
  void flush() override {}
  void finish(const Ending& /*ending*/) override {}
};

struct LogStart {
  bool has_header = false;
  bool has_record = false;
};

/// One list of objects may be a single line of any length, and has a message of its own.
bool is_json_list(const std::shared_ptr<const File>& file) {
  std::string start = TextReader(File::part(file, 0, 256, file->name())).rest();
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return start.starts_with("[{\"");
}

LogStart start_of_log(const std::shared_ptr<const File>& file) {
  if (is_archive(*file) || is_json_list(file)) return {};
  TextReader reader(File::part(file, 0, limits::banner_bytes, file->name()));
  const auto holds = [](std::string_view line, const char* word) {
    return line.find(word) != std::string_view::npos;
  };
  LogStart start;
  std::optional<bool> is_document;  // The bodies of a scene may have a "type" and a "tick" of their own.
  while (const auto line = reader.next_filled_line()) {
    if (is_comment(*line)) continue;
    const bool may_be_header = holds(*line, "header") && holds(*line, "tickscope");
    if (is_document && !may_be_header && (start.has_record || *is_document || !holds(*line, "type")))
      continue;
    const RecordLine found = find_record(*line, recording_version);
    const bool names_a_scene = holds(*line, "tickscope-scene") && !holds(*line, "\"header\"");
    if (!is_document)
      is_document = found.kind == RecordLine::Kind::fragment || line->starts_with("/*") || names_a_scene;
    // A header that is spread over lines has a better message than this reader's.
    if (!found.is_ours() || names_a_scene || !holds(*line, "{")) continue;
    if (found.is_header() || (may_be_header && !found.record)) return {true, true};
    start.has_record = !*is_document;
  }
  return start;
}

void add_located(const File& file, const Warnings& found, Warnings& warnings) {
  for (const std::string& warning : found) warnings.push_back(file.name() + ": " + warning);
}

}  // namespace

void refuse_missing_run(const File& file, std::size_t run, std::size_t runs) {
  throw NoSuchRun(fmt::format("{}: there is no run {}; the file holds {}", file.name(), run, runs));
}

LogForm read_jsonl(const std::shared_ptr<const File>& file, const WriterFactory& make, Warnings& warnings,
                   Progress& progress, const ReadOptions& options) {
  Warnings found;
  const LogForm form = located(file->name(), [&] {
    try {
      return LogReader(file, make, options, false).read(found, progress);
    } catch (const NeedsSorting&) {
      // Sorting is slower, and holds ticks back. So only a log that needs it pays.
      return LogReader(file, make, options, true).read(found, progress);
    }
  });
  if (options.run > form.runs) refuse_missing_run(*file, *options.run, form.runs);
  add_located(*file, found, warnings);
  return form;
}

bool is_plain_log(const std::shared_ptr<const File>& file, Progress& progress) {
  try {
    Warnings ignored;
    const auto make = [](const Header&, const IdTableRef&) { return std::make_unique<Discarder>(); };
    return read_jsonl(file, make, ignored, progress).plain;
  } catch (const InputError&) {
    return false;
  }
}

bool has_records(const std::shared_ptr<const File>& file) { return start_of_log(file).has_record; }

bool has_header(const std::shared_ptr<const File>& file) { return start_of_log(file).has_header; }

std::vector<InputLine> read_input_lines(const std::shared_ptr<const File>& file, Warnings& warnings) {
  std::vector<InputLine> inputs;
  LineTally tally;
  located(file->name(), [&] {
    const Unpacked text = unpack(file);
    if (!text.damage.empty()) throw InputError(text.damage);
    if (is_json_list(text.file)) throw InputError("write one record a line, with no list around them");
    TextReader reader(text.file);
    while (const auto line = reader.next_filled_line()) {
      if (is_comment(*line)) continue;
      const RecordLine found = find_record(*line, 1);
      if (!tally.see(found, reader.line_number(), 1)) continue;
      on_line(reader.line_number(), [&] {
        if (found.record->root().get("type").text() != "input") return;
        Input input = std::get<Input>(read_note(found.record->root()));
        if (!inputs.empty() && input.tick < inputs.back().input.tick)
          refuse_going_back(input.tick, inputs.back().input.tick);
        inputs.push_back({std::move(input), reader.line_number()});
      });
    }
    tally.finish(false);
    if (!tally.has_record() && !tally.is_plain())
      throw InputError(R"(no line holds a record, such as {"type":"input","tick":0,"actions":[]})");
  });
  if (inputs.empty()) tally.warnings().emplace_back("it holds no input record");
  add_located(*file, tally.warnings(), warnings);
  return inputs;
}

}  // namespace tickscope
