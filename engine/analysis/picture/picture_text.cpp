// The sentences for the faults of a client's picture.
#include <fmt/core.h>

#include "engine/analysis/picture/picture_fault.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {
namespace {

std::string whole_ms_text(double ms) {
  return ms < 9999.5 ? fmt::format("{:.0f} ms", ms) : fmt::format("{:.0f} s", ms / 1000);
}

std::string bodies_in_words(const PictureFault& fault) {
  const std::size_t others = fault.bodies.size() - 1;
  if (others == 0) return fault.label;
  return fmt::format("{} and {} other {}", fault.label, others, others == 1 ? "body" : "bodies");
}

std::string buffer_advice(const PictureFault& fault) {
  const std::string needed = whole_ms_text(fault.wait->needed_ms);
  const char* what = fault.count > 1 ? "them" : "it";
  if (!fault.buffer_ms || !fault.blends)
    return fmt::format("A buffer of {} would have covered {}.", needed, what);
  return fmt::format("A buffer of {} would have covered {}; the client's is about {}.", needed, what,
                     whole_ms_text(*fault.buffer_ms));
}

std::string unexplained_stall_text(const PictureFault& fault) {
  if (fault.wait && fault.logged == MessagesLogged::receives)
    return fmt::format(
        "No \"{}\" message came for {}. To tell why, log each `send` on the server, with the same "
        "kind and key. {}",
        fault.wait->kind, whole_ms_text(fault.wait->wait_ms), buffer_advice(fault));
  switch (fault.logged) {
    case MessagesLogged::none:
      return "The logs have no steady stream of messages from the server, so they cannot tell why. Log a "
             "`send` and "
             "a `receive` for each snapshot.";
    case MessagesLogged::sends:
      return "The client logs no arrivals from the server, so the logs cannot tell why. Log a `receive` for "
             "each snapshot, with the name in the server's header as its `from`.";
    default:
      return "The messages that are logged kept coming, so they do not explain it. If they are the "
             "snapshots, look "
             "at whether the body was in them, and at the client's interpolation. If not, log a `send` and a "
             "`receive` for each snapshot.";
  }
}

std::string stall_reason_text(const PictureFault& fault) {
  if (fault.reason == PictureReason::hitch)
    return "The client drew no frame in that time, so this is a hitch of its own. Look at what held up its "
           "loop.";
  if (fault.reason == PictureReason::unexplained) return unexplained_stall_text(fault);
  const SnapshotWait& wait = *fault.wait;
  const std::string kind = wait.kind == "snapshot" ? "" : fmt::format(" (\"{}\")", wait.kind);
  const std::string lead = fault.count > 1 ? "At the worst, " : "";
  std::string text;
  switch (fault.reason) {
    case PictureReason::lost:
      text = wait.lost == 1 ? fmt::format("{}1 snapshot{} was lost", lead, kind)
                            : fmt::format("{}{} snapshots{} were lost", lead, wait.lost, kind);
      text += fmt::format(", so none came for {}.", whole_ms_text(wait.wait_ms));
      break;
    case PictureReason::late:
      text = fmt::format("Snapshots{} were late by up to {}, so none came for {}.", kind,
                         whole_ms_text(wait.late_ms), whole_ms_text(wait.wait_ms));
      break;
    case PictureReason::not_sent:
      text = fmt::format("The server sent no snapshot{} for {}, though it sends one every {} as a rule.",
                         kind, whole_ms_text(wait.unsent_ms), whole_ms_text(wait.interval_ms));
      break;
    default:
      text = fmt::format(
          fmt::runtime(fault.blends ? "The buffer is too short for snapshots{} that come every {}."
                                    : "The buffer is too short, or there is no interpolation: the "
                                      "picture moves only when a snapshot{} comes, every {}."),
          kind, whole_ms_text(wait.interval_ms));
  }
  return text + " " + buffer_advice(fault);
}

std::string stall_text(const PictureFault& fault, const std::string& size) {
  const std::string time = whole_ms_text(fault.duration_ms);
  return fmt::format(
      "On {}'s screen, {} stood still {}, while the server's moved on by {}. {}", fault.peer,
      bodies_in_words(fault),
      fault.count > 1 ? fmt::format("{} times, for up to {}", fault.count, time) : "for " + time, size,
      stall_reason_text(fault));
}

std::string smear_text(const PictureFault& fault, const std::string& size) {
  const char* what = fault.reason == PictureReason::respawn      ? "a respawn"
                     : fault.reason == PictureReason::teleport   ? "a teleport"
                     : fault.reason == PictureReason::overridden ? "an override"
                                                                 : "a jump that no record marks";
  return fmt::format(
      "On {}'s screen, {} slid {} across {}{}, in {}. {} it where the server never had it. Mark such a "
      "move in the snapshot, and have the client snap to it.",
      fault.peer, fault.label, size, what, fault.why.empty() ? "" : " (\"" + fault.why + "\")",
      whole_ms_text(fault.duration_ms),
      fault.frames == 1 ? "One frame shows" : fmt::format("{} frames show", fault.frames));
}

std::string dither_text(const PictureFault& fault, const std::string& size) {
  const char* reason = fault.reason == PictureReason::corrections
                           ? "Corrections kept undoing its prediction; `tickscope corrections` says why."
                       : fault.reason == PictureReason::out_of_order
                           ? "Snapshots arrived out of order at those moments. Drop one that is older than "
                             "the newest, or sort them "
                             "by the server's time."
                           : "The logs show no correction and no snapshot out of order at those moments. Log "
                             "`correct`, and each "
                             "snapshot's `send` and `receive`. If they are logged, look for a picture whose "
                             "clock steps back, or for "
                             "two pieces of code that both place the body.";
  return fmt::format(
      "On {}'s screen, {} went back and forth {} times, by up to {}, while the server's did not. {}",
      fault.peer, bodies_in_words(fault), fault.count, size, reason);
}

}  // namespace

std::string picture_message(const PictureFault& fault, const Header& server) {
  const std::string size = length_text(fault.size, server);
  if (fault.kind == PictureKind::stall) return stall_text(fault, size);
  return fault.kind == PictureKind::smear ? smear_text(fault, size) : dither_text(fault, size);
}

}  // namespace tickscope
