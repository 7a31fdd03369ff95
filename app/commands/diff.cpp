#include "engine/analysis/diff/diff.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/console.h"
#include "app/load.h"

namespace tickscope::commands {
namespace {

void write_difference(JsonWriter& out, const RunDifference& found) {
  out.field("tick", found.tick).field("body", found.written_id).field("field", found.field);
  out.key("a").verbatim(found.a).key("b").verbatim(found.b);
  out.field("kind", found.kind).field("tick_in_b", found.tick_in_b);
}

void print_as_json(const Comparison& result, const Pairing& pairing) {
  JsonWriter out;
  out.begin_object().field("same", result.same());
  if (result.difference) {
    write_difference(out, *result.difference);
  } else {
    for (const char* key : {"tick", "body", "field", "a", "b", "kind", "tick_in_b"}) out.key(key).null();
  }
  out.key("later").begin_array();
  for (const RunDifference& later : result.later) {
    write_difference(out.begin_object(), later);
    out.end_object();
  }
  out.end_array().field("paired_by", result.by_time ? "time" : "tick").key("tick_hz").begin_array();
  out.value(pairing.a().header().tick_hz).value(pairing.b().header().tick_hz).end_array();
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
    options.text("A", a_, LogFlags::path_help);
    options.text("B", b_, "The one to compare it with; leave it out to compare two peers of A");
    logs_.declare(options);
    options.text("--with", with_, "The peer whose log is B; by default the one that --peer names");
    options.number("--tolerance", tolerance_, 0, 1e30, "Numbers this close count as equal; 0 by default");
    options.repeated("--ignore", ignored_, "A field or a value to pass over, or `hash`");
    options.json(json_);
  }

  Exit run() override {
    if (!b_ && !with_) throw InputError("give a second recording, or --with and a second peer of the match");
    const Match first = logs_.open(a_);
    std::error_code error;
    const bool one_file = !b_ || std::filesystem::equivalent(a_, *b_, error);
    const std::optional<Match> second = one_file ? std::nullopt : std::optional(logs_.open(*b_));
    // Beside a match, a lone recording is itself, whatever --peer says.
    const auto peer_in = [&](const Match& match) {
      return match.lone && second && first.lone != second->lone ? std::nullopt : logs_.peer();
    };
    const Match& other = second ? *second : first;
    const MatchPeer a = with_frames_read(first.peer(peer_in(first)));
    const MatchPeer b = with_frames_read(other.peer(with_ ? with_ : peer_in(other)));
    if (!b_ && a.name == b.name)
      throw InputError(fmt::format(R"({}: A and B are both "{}"; name the other with --peer)", a_, a.name));
    const Pairing pairing = one_file && a.name != b.name ? Pairing(a, b) : Pairing(a.recording, b.recording);
    const Comparison result = [&] {
      ConsoleProgress progress("Comparing");
      return compare(pairing, {tolerance_.value_or(0), {ignored_.begin(), ignored_.end()}}, progress);
    }();
    const std::string sides = a.name != b.name && !(first.lone && other.lone)
                                  ? fmt::format("A is {} and B is {}. ", a.name, b.name)
                                  : "";
    json_ ? print_as_json(result, pairing)
          : print_line((result.same() ? "Same. " : "Different. ") + sides + result.message);
    return result.same() ? Exit::fine : Exit::finding;
  }

 private:
  MatchPeer with_frames_read(MatchPeer peer) const {
    peer.recording.limit_cache(Recording::cache_bytes);
    check_for_gaps(peer.recording);
    peer.recording = load_frames(peer.recording, games());
    return peer;
  }

  std::string a_;
  std::optional<std::string> b_, with_;
  LogFlags logs_;
  std::vector<std::string> ignored_;
  std::optional<double> tolerance_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> diff() { return std::make_unique<Diff>(); }

}  // namespace tickscope::commands
