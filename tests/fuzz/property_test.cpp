// Quick seeded properties of the readers. RapidCheck shrinks any failure to a small case.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/format/tape.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace tickscope::fuzz {
namespace {

/// Before RapidCheck reads it. Another seed may still be given from outside.
[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=1 max_success=200", 0);

constexpr const char* start = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60}
{"type":"spawn","tick":0,"id":1}
{"type":"spawn","tick":0,"id":2}
)";

std::string any_token() {
  return *rc::gen::element<std::string>("0", "1", "2", "2.0", "-0", "-0.0", "0.1", "-1", "3", "4", "1e38",
                                        "1e39", "1e-50", "4294967296", "18446744073709551616", "null", "true",
                                        "\"1\"", "[]", "{}", "1e999");
}

std::string any_list(int longest) {
  std::string list = *rc::gen::element<std::string>("[1", "[2", "[1,2", "[" + any_token());
  for (int i = *rc::gen::inRange(0, longest); i > 0; --i)
    list +=
        "," + (*rc::gen::inRange(0, 6) == 0 ? any_token() : fmt::format("{}", *rc::gen::arbitrary<float>()));
  return list + "]";
}

std::string outcome_of(const std::string& text) {
  try {
    return test::encode(test::from_jsonl(text), Encoding::jsonl);
  } catch (const InputError& error) {
    return error.what();
  }
}

// A comment keeps a line off the fast path.
RC_GTEST_PROP(Frames, ReadAlikeOnTheFastPathAndTheGeneralOne, ()) {
  std::string line =
      R"({"type":"frame","tick":)" + *rc::gen::element<std::string>("0", "5", "5.0", any_token());
  line += R"(,"bodies":[)" +
          *rc::gen::element<std::string>("[1,2,3,4]", "[2,1,1,1,1,1,1," + any_token() + "]", any_list(9)) +
          "]";
  if (*rc::gen::arbitrary<bool>()) line += R"(,"time_ms":)" + any_token();
  if (*rc::gen::arbitrary<bool>()) line += R"(,"contacts":[)" + any_list(10) + "]";
  line += *rc::gen::element<std::string>("", "", R"(,"hash":"00000000000000ff")", R"(,"hash":"x")",
                                         R"(,"tick":1)");
  RC_ASSERT(outcome_of(start + line + "}\n") == outcome_of(start + line + "} // slow\n"));
}

RC_GTEST_PROP(Floats, SurviveBothEncodingsBitForBit, (const std::vector<std::uint32_t>& words)) {
  test::Tape tape = test::from_jsonl(start);
  for (const std::uint32_t word : words) {
    Frame frame{.tick = tape.frames.back().tick + 1, .layout = tape.frames.back().layout, .states = {{}, {}}};
    const auto value = std::bit_cast<float>(word * 2654435761U);
    frame.states[1] = {{{stored(value), stored(-value)}, 1}, {0, stored(value / 3)}};
    tape.frames.push_back(frame);
  }
  for (const Encoding encoding : {Encoding::jsonl, Encoding::tickrec}) {
    const test::Tape again = test::decode(test::encode(tape, encoding), encoding);
    RC_ASSERT(std::ranges::equal(again.frames, tape.frames, {}, &Frame::states, &Frame::states));
  }
}

RC_GTEST_PROP(AFileWithOneValueChanged, IsRunOrRefusedWithItsName, ()) {
  const auto [target, name] =
      *rc::gen::element(std::pair<std::string, std::string>{"scene", "every-joint.json"},
                        std::pair<std::string, std::string>{"scene", "rube-cart.json"},
                        std::pair<std::string, std::string>{"jsonl", "format1/capture.jsonl"},
                        std::pair<std::string, std::string>{"jsonl", "format2/every-record.jsonl"},
                        std::pair<std::string, std::string>{"jsonl", "format2/rollback.jsonl"},
                        std::pair<std::string, std::string>{"match", "fuzz/match-messages.logs"},
                        std::pair<std::string, std::string>{"jsonl", "shots/server-kept-the-crouch.jsonl"});
  std::string text = test::read_all(test::data_path(name));
  const std::size_t at = text.find_first_of(
      "0123456789", *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, text.size())));
  RC_PRE(at != std::string::npos);
  text.replace(at, text.find_first_not_of("0123456789.", at) - at, any_token());
  const std::string refusal = exercise(target, text);
  RC_ASSERT(refusal.empty() || refusal.starts_with("fuzz") || refusal.starts_with("bodies[") ||
            refusal.starts_with("joints["));
}

}  // namespace
}  // namespace tickscope::fuzz
