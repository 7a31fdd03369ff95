#include "engine/format/jsonl/reader.h"

#include <fmt/core.h>

#include "engine/format/jsonl/record_line.h"
#include "engine/format/jsonl/run_parser.h"

namespace tickscope {
namespace {

/// A game may have record types of its own, but one like "Frame", or one with rows of bodies, is likely a
/// slip.
bool seems_misspelt(JsonValue record, std::string_view type, int version) {
  if (type.empty() || is_known_type(type, version)) return false;
  std::string letters;
  for (const char c : type) {
    if (const char lower = static_cast<char>(c | 0x20); lower >= 'a' && lower <= 'z') letters += lower;
  }
  const auto rows = record.find("bodies");
  const bool has_rows = rows && rows->is_array() && rows->size() > 0 && (*rows)[0].is_array();
  return is_known_type(letters, version) || is_known_type(letters + 's', version) ||
         (letters.ends_with('s') && is_known_type(letters.substr(0, letters.size() - 1), version)) ||
         has_rows || record.find("actions") || record.find("shapes");
}

/// Says what each line is good for, and keeps count of what is passed over.
class LineTally {
 public:
  /// True if the line holds a record. Throws InputError if it, or one before it, is a wrong record.
  bool see(const RecordLine& found, std::size_t line, int version) {
    using Kind = RecordLine::Kind;
    if (found.kind == Kind::wrong || found.kind == Kind::unclosed || found.record) refuse_if_unclosed();
    if (found.kind == Kind::wrong) throw InputError(problem_on(found, line));
    if (found.kind == Kind::unclosed) unclosed_ = problem_on(found, line);
    if (found.kind == Kind::unclosed || (found.kind == Kind::fragment && torn_line_ == 0)) torn_line_ = line;
    if (found.kind == Kind::other || found.kind == Kind::fragment) pass_over(line);
    if (!found.record) return false;
    see_record(found.surrounded);
    if (found.mended && !std::exchange(mended_, true))
      warnings_.push_back(fmt::format("line {}: JSON has no NaN or infinity, so each is read as null", line));
    constexpr std::size_t most_misspelt = 10;
    if (seems_misspelt(found.record->root(), found.type(), version) &&
        misspelt_types_.size() < most_misspelt && misspelt_types_.emplace(found.type()).second) {
      warnings_.push_back(fmt::format(
          R"(line {}: records of type "{}" have no effect; is the type misspelt?)", line, found.type()));
      if (misspelt_.empty()) misspelt_ = warnings_.back();
    }
    return true;
  }

  void see_record(bool surrounded) {
    torn_line_ = 0;
    surrounded_ += surrounded ? 1 : 0;
  }
  void refuse_if_unclosed() const {
    if (!unclosed_.empty()) throw InputError(unclosed_);
  }

  /// At the end of a run. False if its last record is torn.
  bool finish(bool has_ended) {
    const bool torn = !unclosed_.empty() || (torn_line_ != 0 && !has_ended);
    if (torn && unclosed_.empty()) --other_lines_;
    if (torn)
      warnings_.push_back(fmt::format("line {}: the last line is cut short, and is left out", torn_line_));
    std::string passed;
    if (other_lines_ == 1) passed = fmt::format("1 line that holds no record (line {})", first_other_);
    if (other_lines_ > 1)
      passed = fmt::format("{} lines that hold no record (the first is line {})", other_lines_, first_other_);
    if (surrounded_ > 0) {
      passed += fmt::format("{}the text around {} {}", passed.empty() ? "" : ", and ", surrounded_,
                            surrounded_ == 1 ? "record" : "records");
    }
    if (!passed.empty()) warnings_.push_back("passed over " + passed);
    return !torn;
  }

  bool is_plain() const { return other_lines_ == 0 && surrounded_ == 0; }
  Warnings& warnings() { return warnings_; }
  /// The first warning of a type that looks like a slip.
  const std::string& misspelt() const { return misspelt_; }

 private:
  static std::string problem_on(const RecordLine& found, std::size_t line) {
    return fmt::format("line {}{} {}", line, found.problem.starts_with("column") ? "," : ":", found.problem);
  }
  void pass_over(std::size_t line) {
    if (other_lines_++ == 0) first_other_ = line;
  }

  Warnings warnings_;
  std::string unclosed_;
  std::size_t torn_line_ = 0;
  std::size_t other_lines_ = 0;
  std::size_t first_other_ = 0;
  std::size_t surrounded_ = 0;
  bool mended_ = false;
  std::set<std::string, std::less<>> misspelt_types_;
  std::string misspelt_;
};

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
    while (const auto line = text_.next_filled_line()) {
      progress.report(static_cast<double>(text_.bytes_read()), size_);
      if (is_comment(*line)) continue;
      try {
        if (!take(*line)) break;
      } catch (const InputError& error) {
        // Records that were passed over are the likely reason, and warnings are not shown after an error.
        failure_ = error.what() + (tally_.misspelt().empty() ? "" : "; also, " + tally_.misspelt());
        if (form_.runs == 0 || options_->run || in_use()) break;
      }
    }
    if (!failure_.empty()) throw InputError(failure_);
    if (options_->run > form_.runs && form_.runs > 0)
      throw InputError(fmt::format("there is no run {}; the file holds {}", *options_->run, form_.runs));
    if (!parser_) throw InputError("there is no whole header");
    finish(warnings);
    return form_;
  }

 private:
  bool in_use() const { return options_->in_use && options_->in_use(); }
  bool wait() {
    const Growth& growth = options_->growth;
    return growth.wait && failure_.empty() && (!parser_ || parser_->pause()) && growth.wait();
  }

  /// False if the run that is wanted has ended.
  bool take(std::string_view line) {
    const bool wanted = failure_.empty() && (parser_ || form_.runs == 0);
    if (!wanted && line.find("header") == std::string_view::npos) return true;
    if (const std::size_t brace = line.find('{'); wanted && parser_ && brace != std::string_view::npos) {
      // Whatever makes a line doubtful goes the general way.
      const std::string_view prefix = line.substr(0, brace);
      if (prefix.find_first_of("#\"") == std::string_view::npos &&
          parser_->take_plain(line.substr(brace), text_.line_number())) {
        tally_.refuse_if_unclosed();
        tally_.see_record(prefix.find_first_not_of(" \t") != std::string_view::npos);
        return true;
      }
    }
    const RecordLine found = find_record(line);
    if (found.is_header()) return start_run(found);
    if (!wanted || !tally_.see(found, text_.line_number(), parser_ ? parser_->version() : 1)) return true;
    if (!parser_) {
      throw InputError(fmt::format(
          R"(line {}: a recording must start with a header, such as {{"type":"header","format":"tickscope",)"
          R"("version":2,"tick_hz":60}}; if the log was rotated, put its earlier parts in front of it)",
          text_.line_number()));
    }
    parser_->take(found.record->root(), text_.line_number());
    return true;
  }

  bool start_run(const RecordLine& header) {
    ++form_.runs;
    form_.restarted = parser_ && (options_->run || in_use());
    if (form_.restarted) return false;
    if (form_.runs > 1) tally_ = {};
    parser_.reset();
    failure_.clear();
    if (options_->run > form_.runs) return true;
    first_line_ = text_.line_number();
    tally_.see(header, first_line_, 1);
    on_line(first_line_,
            [&] { parser_.emplace(header.record->root(), *make_, sorted_, [this] { return !in_use(); }); });
    parser_->collect_slips(first_line_);
    return true;
  }

  void finish(Warnings& warnings) {
    try {
      parser_->finish(tally_.finish(parser_->has_ended()));
    } catch (const InputError& error) {
      if (tally_.misspelt().empty()) throw;
      throw InputError(fmt::format("{}; also, {}", error.what(), tally_.misspelt()));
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
  LineTally tally_;
  LogForm form_{.runs = 0};
  std::size_t first_line_ = 0;
  std::string failure_;  ///< It counts only if no later run follows.
  TextReader text_;      ///< Last, since making it may call `wait`.
};

class Discarder final : public RecordingWriter {
 public:
  void write(const Frame& /*frame*/) override {}
  void write(const Note& /*note*/) override {}
  void flush() override {}
  void finish(const Ending& /*ending*/) override {}
};

/// Empty if there is none near the start.
std::string first_record_line(const std::shared_ptr<const File>& file) {
  TextReader reader(File::part(file, 0, limits::banner_bytes, file->name()));
  while (const auto line = reader.next_filled_line()) {
    if (is_comment(*line) || line->find("type") == std::string_view::npos) continue;
    const RecordLine found = find_record(*line);
    if (!found.record && found.problem.empty()) continue;
    // A scene, or a list of records, that is spread over lines has a better message than this reader's.
    return line->find('{') != std::string_view::npos ? std::string(*line) : "";
  }
  return "";
}

void add_located(const File& file, const Warnings& found, Warnings& warnings) {
  for (const std::string& warning : found) warnings.push_back(file.name() + ": " + warning);
}

}  // namespace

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

bool has_records(const std::shared_ptr<const File>& file) { return !first_record_line(file).empty(); }

bool has_header(const std::shared_ptr<const File>& file) {
  const std::string line = first_record_line(file);
  return line.find("header") != std::string::npos && line.find("tickscope") != std::string::npos &&
         line.find("tickscope-marks") == std::string::npos;
}

std::vector<InputLine> read_input_lines(const std::shared_ptr<const File>& file, Warnings& warnings) {
  std::vector<InputLine> inputs;
  LineTally tally;
  located(file->name(), [&] {
    TextReader reader(file);
    bool has_record = false;
    while (const auto line = reader.next_filled_line()) {
      if (is_comment(*line)) continue;
      const RecordLine found = find_record(*line);
      if (!tally.see(found, reader.line_number(), 1)) continue;
      has_record = true;
      on_line(reader.line_number(), [&] {
        if (found.record->root().get("type").text() != "input") return;
        Input input = std::get<Input>(read_note(found.record->root()));
        if (!inputs.empty() && input.tick < inputs.back().input.tick)
          refuse_going_back(input.tick, inputs.back().input.tick);
        inputs.push_back({std::move(input), reader.line_number()});
      });
    }
    tally.finish(false);
    if (!has_record && !tally.is_plain())
      throw InputError(R"(no line holds a record, such as {"type":"input","tick":0,"actions":[]})");
  });
  add_located(*file, tally.warnings(), warnings);
  return inputs;
}

}  // namespace tickscope
