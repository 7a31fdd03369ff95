#include "engine/analysis/diff/diff.h"

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"

namespace tickscope::commands {
namespace {

void print_as_json(const Comparison& result) {
  JsonWriter out;
  out.begin_object().field("same", result.same());
  if (const auto& found = result.difference) {
    out.field("tick", found->tick).field("body", found->body).field("field", found->field);
    out.key("a").verbatim(found->a).key("b").verbatim(found->b);
  } else {
    for (const char* key : {"tick", "body", "field", "a", "b"}) out.key(key).null();
  }
  out.key("scene_difference");
  result.scene_difference.empty() ? out.null() : out.value(result.scene_difference);
  out.field("input_difference", result.input_difference).field("message", result.message);
  print_json(out.end_object());
}

class Diff final : public Command {
 public:
  About about() const override {
    return {"diff", "Find where two recordings part",
            "tickscope diff server.jsonl client.jsonl --tolerance 0.001"};
  }

  void declare(Options& options) override {
    options.text("A", a_, "A recording");
    options.text("B", b_, "The recording to compare it with");
    logs_.declare(options);
    options.number("--tolerance", tolerance_, 0, 1e30, "Numbers this close count as equal; 0 by default");
    options.json(json_);
  }

  Exit run() override {
    const Recording a = logs_.frames(a_, games());
    const Recording b = logs_.frames(b_, games());
    const Comparison result = [&] {
      ConsoleProgress progress("Comparing");
      return compare(a, b, tolerance_.value_or(0), progress);
    }();
    json_ ? print_as_json(result) : print_line((result.same() ? "Same. " : "Different. ") + result.message);
    return result.same() ? Exit::fine : Exit::finding;
  }

 private:
  std::string a_;
  std::string b_;
  LogFlags logs_;
  std::optional<double> tolerance_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> diff() { return std::make_unique<Diff>(); }

}  // namespace tickscope::commands
