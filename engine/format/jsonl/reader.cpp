#include "engine/format/jsonl/reader.h"

#include <fmt/core.h>

#include "engine/format/jsonl/parse_record.h"
#include "engine/format/jsonl/tick_assembler.h"

namespace tickscope {
namespace {

bool is_known_type(std::string_view type) {
  constexpr std::array others{"frame", "input", "shot", "mark", "value", "header", "end"};
  return std::ranges::find(others, type) != others.end() || from_name<ChangeKind>(type);
}

/// A game may have record types of its own, but one like "Frame", or one with rows of bodies, is likely a
/// slip.
std::optional<std::string> misspelt_type(JsonValue record) {
  const auto type = record.is_object() ? record.find("type") : std::nullopt;
  if (!type || !type->is_text() || is_known_type(type->text())) return std::nullopt;
  std::string letters;
  for (const char c : type->text()) {
    if (const char lower = static_cast<char>(c | 0x20); lower >= 'a' && lower <= 'z') letters += lower;
  }
  if (letters.ends_with('s')) letters.pop_back();
  const auto rows = record.find("bodies");
  const bool has_rows = rows && rows->is_array() && rows->size() > 0 && (*rows)[0].is_array();
  return is_known_type(letters) || has_rows || record.find("actions") || record.find("shapes")
             ? std::optional(type->text())
             : std::nullopt;
}

/// Calls `take` with the record of each line that `take_text` declines. Returns false if the last was torn.
/// `misspelt` gets the first warning of a type that looks like a slip, without the file's name.
template <class TakeText, class Take>
bool for_each_record(const std::shared_ptr<const File>& file, TextReader& reader, Warnings& warnings,
                     std::string& misspelt, TakeText&& take_text, Take&& take) {
  constexpr std::size_t most_misspelt = 10;
  std::set<std::string> warned;
  bool mended = false;
  while (const auto line = reader.next_filled_line()) {
    const std::size_t number = reader.line_number();
    if (is_comment(*line) || take_text(*line, number)) continue;
    std::optional<JsonDocument> document;
    const bool mended_before = mended;
    try {
      document = parse_record(*line, mended);
    } catch (const JsonSyntaxError& error) {
      const std::string_view start = line->substr(line->find_first_not_of(" \t\r"), 40);
      if (!error.cut_short() && start.find('{') == std::string_view::npos && !start.starts_with('['))
        throw InputError(
            fmt::format(R"(line {}: not a record, which is a JSON object; it starts "{}")", number, start));
      if (error.cut_short() && start.starts_with('['))
        throw InputError(fmt::format("line {}: write one record a line, with no list around them", number));
      if (!error.cut_short() || reader.next_filled_line()) {
        throw InputError(fmt::format("line {}, {}{}", number, error.what(),
                                     error.cut_short() ? "; each record must be whole on one line" : ""));
      }
      warnings.push_back(
          fmt::format("{}: line {}: the last line is cut short, and is left out", file->name(), number));
      return false;
    }
    if (mended != mended_before) {
      warnings.push_back(fmt::format("{}: line {}: JSON has no NaN or infinity, so each is read as null",
                                     file->name(), number));
    }
    const auto type = misspelt_type(document->root());
    if (type && warned.size() < most_misspelt && warned.insert(*type).second) {
      const std::string warning = fmt::format(
          R"(line {}: records of type "{}" have no effect; is the type misspelt?)", number, *type);
      warnings.push_back(file->name() + ": " + warning);
      if (misspelt.empty()) misspelt = warning;
    }
    take(document->root(), number);
  }
  return true;
}

void check_order(Tick tick, Tick latest) {
  if (tick < latest)
    throw InputError(fmt::format("tick {} comes after tick {}; ticks must never go back", tick, latest));
}

class RecordingParser {
 public:
  explicit RecordingParser(const WriterFactory& make) : make_(&make) {}

  /// What the last line gave cause for, leaving out what has been said before.
  Warnings take_slips() {
    constexpr std::size_t most_slips = 20;
    Warnings fresh = std::exchange(slips_, {});
    std::erase_if(fresh, [&](const std::string& slip) {
      return said_.size() >= most_slips || !said_.insert(slip).second;
    });
    return fresh;
  }

  /// False if the line must go the general way.
  bool take_plain(std::string_view text, std::size_t line) {
    idle_waits_ = 0;
    auto frame = assembler_ && !ending_ ? plain_.parse(text) : std::nullopt;
    if (!frame || (latest_ && frame->tick < *latest_)) return false;
    reach(frame->tick);
    return assembler_->add(std::move(*frame), line);
  }

  /// For a file that has run out for now. False if it has ended.
  bool pause() {
    // A tick is known to be whole only when the next begins. If none does, it is shown as it stands.
    constexpr int patient_waits = 10;
    if (latest_ && ++idle_waits_ == patient_waits) assembler_->show_tick();
    if (writer_) writer_->flush();
    return !ending_;
  }

  void take(JsonValue json, std::size_t line) {
    const auto tick = on_line(line, [&] { return tick_of(json); });
    if (!tick) return;
    reach(*tick);
    on_line(line, [&] {
      if (json.get("type").text() != "end") return assembler_->add(json, *tick, line);
      Members members(json, {});
      members.take("type");
      members.take("tick");
      ending_ = Ending{true, members.unknown()};
      assembler_->touch(*tick);
    });
  }

  Warnings warnings() const { return assembler_->warnings(); }

  void finish(bool whole) {
    if (!assembler_) throw InputError("there is no whole header");
    const bool complete = whole && (ending_ || !promises_end_);
    if (latest_) assembler_->close_last_tick(complete, promises_end_);
    writer_->finish({complete, ending_ ? ending_->extra : ""});
  }

 private:
  void reach(Tick tick) {
    if (latest_ && tick > *latest_) assembler_->close_tick();
    latest_ = tick;
  }

  /// Empty for the header, which it takes in.
  std::optional<Tick> tick_of(JsonValue json) {
    const bool is_header = json.get("type").text() == "header";
    if (!assembler_) {
      if (!is_header)
        throw InputError(
            R"(a recording must start with a header, such as {"type":"header","format":"tickscope","version":1,"tick_hz":60})");
      const Header header = read_header(json, {&slips_, true});
      const auto ends = Members(json, {}).take("ends");
      promises_end_ = ends && ends->boolean();
      writer_ = (*make_)(header);
      assembler_.emplace(header, *writer_, ReadContext{&slips_, true});
      return std::nullopt;
    }
    if (is_header) throw InputError("a second header; a file holds one recording");
    const Tick tick = read_as<Tick>(json.get("tick"));
    if (latest_) check_order(tick, *latest_);
    if (ending_ && tick > *latest_)
      throw InputError(fmt::format("a record of tick {} comes after the end, at tick {}", tick, *latest_));
    return tick;
  }

  const WriterFactory* make_;
  std::unique_ptr<RecordingWriter> writer_;
  std::optional<TickAssembler> assembler_;
  std::optional<Tick> latest_;
  std::optional<Ending> ending_;
  bool promises_end_ = false;
  Warnings slips_;
  std::set<std::string> said_;
  PlainFrameParser plain_;
  int idle_waits_ = 0;
};

}  // namespace

void read_jsonl(const std::shared_ptr<const File>& file, const WriterFactory& make, Warnings& warnings,
                Progress& progress, const Growth& growth) {
  located(file->name(), [&] {
    RecordingParser parser(make);
    TextReader reader(file, {[&] { return growth.wait && parser.pause() && growth.wait(); }, growth.intact});
    const auto size = static_cast<double>(file->size());
    const auto take_plain = [&](std::string_view text, std::size_t line) {
      progress.report(static_cast<double>(reader.bytes_read()), size);
      return parser.take_plain(text, line);
    };
    const auto take = [&](JsonValue json, std::size_t line) {
      parser.take(json, line);
      for (const std::string& slip : parser.take_slips())
        warnings.push_back(fmt::format("{}: line {}: {}", file->name(), line, slip));
    };
    std::string misspelt;
    try {
      parser.finish(for_each_record(file, reader, warnings, misspelt, take_plain, take));
    } catch (const InputError& error) {
      // Records that were passed over are the likely reason, and warnings are not shown after an error.
      if (misspelt.empty()) throw;
      throw InputError(fmt::format("{}; also, {}", error.what(), misspelt));
    }
    for (const std::string& warning : parser.warnings()) warnings.push_back(file->name() + ": " + warning);
  });
}

std::vector<InputLine> read_input_lines(const std::shared_ptr<const File>& file, Warnings& warnings) {
  std::vector<InputLine> inputs;
  located(file->name(), [&] {
    TextReader reader(file);
    const auto decline = [](std::string_view, std::size_t) { return false; };
    std::string misspelt;
    for_each_record(file, reader, warnings, misspelt, decline, [&](JsonValue json, std::size_t line) {
      on_line(line, [&] {
        if (json.get("type").text() != "input") return;
        Input input = std::get<Input>(read_note(json));
        if (!inputs.empty()) check_order(input.tick, inputs.back().input.tick);
        inputs.push_back({std::move(input), line});
      });
    });
  });
  return inputs;
}

}  // namespace tickscope
