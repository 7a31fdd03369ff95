#include "engine/format/jsonl/line_tally.h"

#include <fmt/core.h>

#include "engine/format/jsonl/record_signs.h"

namespace tickscope {

bool LineTally::see(const RecordLine& found, std::size_t line, int version) {
  if (!found.is_ours()) {
    if (other_lines_++ == 0) first_other_ = line;
    if (unclosed_.empty()) torn_line_ = found.kind == RecordLine::Kind::fragment ? line : 0;
    return false;
  }
  refuse_if_unclosed();
  if (!found.record) {
    unclosed_ =
        fmt::format("line {}{} {}", line, found.problem.starts_with("column") ? "," : ":", found.problem);
    if (found.kind == RecordLine::Kind::wrong) refuse_if_unclosed();
    torn_line_ = line;
    return false;
  }
  see_record(found.surrounded);
  if (found.mended && !std::exchange(mended_, true))
    warnings_.push_back(fmt::format("line {}: JSON has no NaN or infinity, so each is read as null", line));
  constexpr std::size_t most_misspelt = 10;
  if (seems_misspelt(found.record->root(), found.type(), version) && misspelt_types_.size() < most_misspelt &&
      misspelt_types_.emplace(found.type()).second) {
    warnings_.push_back(fmt::format(R"(line {}: records of type "{}" have no effect; is the type misspelt?)",
                                    line, found.type()));
    if (misspelt_.empty()) misspelt_ = warnings_.back();
  }
  return true;
}

void LineTally::see_record(bool surrounded) {
  refuse_if_unclosed();
  has_record_ = true;
  torn_line_ = 0;
  surrounded_ += surrounded ? 1 : 0;
}

void LineTally::see_torn(std::size_t line) { see({RecordLine::Kind::fragment}, line, 1); }

void LineTally::refuse_if_unclosed() const {
  if (!unclosed_.empty()) throw InputError(unclosed_);
}

bool LineTally::finish(bool has_ended) {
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

}  // namespace tickscope
