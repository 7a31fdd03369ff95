#include "engine/store/match/match_file.h"

#include <fmt/core.h>

#include "engine/format/json/fields.h"
#include "engine/platform/output_file.h"
#include "engine/store/match/join.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

using tickrec::BlockType;
constexpr std::string_view match_trailer_mark = "TICKALL\n";
constexpr std::size_t match_trailer_bytes = 16 + match_trailer_mark.size();

struct PeerList {
  std::string payload;
  std::uint64_t logs_offset;
};

/// The list comes first, and its spare last.
std::optional<PeerList> find_peer_list(const File& file) {
  if (auto block = tickrec::read_block(file, tickrec::first_block_offset)) {
    if (block->type != BlockType::peers) return std::nullopt;
    return PeerList{std::move(block->payload), block->end};
  }
  const std::string trailer =
      file.read(file.size() - std::min(file.size(), match_trailer_bytes), match_trailer_bytes);
  if (trailer.size() != match_trailer_bytes || !trailer.ends_with(match_trailer_mark)) return std::nullopt;
  tickrec::ByteReader in(trailer);
  const auto logs_offset = in.fixed<std::uint64_t>();
  auto spare = tickrec::read_block(file, in.fixed<std::uint64_t>());
  if (!spare || spare->type != BlockType::peers) return std::nullopt;
  return PeerList{std::move(spare->payload), logs_offset};
}

void write_link(JsonWriter& out, const PeerLink& link) {
  out.field("basis", link.basis).field("offset_ms", link.offset_ms).field("error_ms", link.error_ms);
  out.field("drift_ppm", link.drift_ppm).field("steady", link.steady).field("partner", link.partner);
  out.field("rtt_ms", link.rtt_ms).field("loss", link.loss).key("clock").begin_array();
  for (const auto& [own_ms, offset_ms] : link.clock.knots())
    out.begin_array().value(own_ms).value(offset_ms).end_array();
  out.end_array();
}

PeerLink read_link(JsonValue json) {
  const auto number = [&](const char* key) { return read_as<std::optional<double>>(json.get(key)); };
  std::vector<LogClock::Knot> knots;
  for (const JsonValue knot : json.get("clock").items())
    knots.push_back({knot[0].number(), knot[1].number()});
  return {LogClock(knots),
          read_as<ClockBasis>(json.get("basis")),
          number("offset_ms"),
          number("error_ms"),
          number("drift_ppm"),
          json.get("steady").boolean(),
          json.get("partner").text(),
          number("rtt_ms"),
          number("loss")};
}

const CopyOptions& options_for(const MatchCopy& copy, std::size_t peer) {
  static const CopyOptions whole;
  return peer < copy.size() ? copy[peer] : whole;
}

/// A peer's name is any text, so only its plain letters go into a path.
std::string file_name_for(const std::string& peer, std::set<std::string>& taken) {
  std::string stem = peer.substr(0, 60);
  for (char& c : stem) {
    const bool plain = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '-';
    if (!plain) c = '_';
  }
  const auto folded = [](std::string name) {
    for (char& c : name) c = static_cast<char>(c | 0x20);
    return name;
  };
  std::string name = stem;
  for (int number = 2; !taken.insert(folded(name)).second; ++number)
    name = fmt::format("{}-{}", stem, number);
  return name + ".jsonl";
}

void save_as_folder(const Match& match, const fs::path& folder, const MatchCopy& copy, Progress& progress) {
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
    throw FileError(folder.string() + ": it exists already; a match needs a new or empty folder");
  fs::create_directories(folder, error);
  if (error) fail_on_file(folder.string(), "write", error);
  std::set<std::string> taken;
  std::list<OutputFile> outputs;
  for (std::size_t i = 0; i < match.peers.size(); ++i) {
    const OutputFile& output = outputs.emplace_back(folder / file_name_for(match.peers[i].name, taken));
    write_copy(match.peers[i].recording, output.file(), Encoding::jsonl, options_for(copy, i), progress);
  }
  for (OutputFile& output : outputs) output.commit();
}

}  // namespace

bool is_match_file(const File& file) { return find_peer_list(file).has_value(); }

Match read_match_file(const std::shared_ptr<const File>& file, Warnings& warnings) {
  Match match{file->name()};
  const PeerList list = find_peer_list(*file).value();
  located(file->name(), [&] {
    tickrec::check_version(*file);
    const JsonDocument document(tickrec::ByteReader(list.payload).compressed());
    const JsonValue peers = document.root().get("peers");
    check_peer_count("the list of peers", peers.size());
    match.missing = read_as<std::vector<std::string>>(document.root().get("missing"));
    std::uint64_t offset = list.logs_offset;
    for (const JsonValue peer : peers.items()) {
      const std::string& name = peer.get("name").text();
      if (match.find(name) != nullptr) peer.get("name").fail("two peers have this name");
      const std::uint64_t size = peer.get("bytes").integer(0, limits::tick);
      const auto part = File::part(file, std::exchange(offset, offset + size), size,
                                   fmt::format("{} ({})", file->name(), name));
      const Role role = read_as<Role>(peer.get("role"));
      PeerLink link = read_link(peer);
      std::optional<Recording> log;
      try {
        log.emplace(part);
      } catch (const InputError&) {
        log.reset();
      }
      if (!log || log->empty() || !log->header().has_frames) {
        // The clocks are all counted from the first log's.
        if (match.peers.empty()) throw InputError("the log of " + name + " is damaged or cut off");
        warnings.push_back(
            fmt::format("{}: the log of {} is damaged or cut off, and is left out", file->name(), name));
        continue;
      }
      if (!log->ending().complete) {
        warnings.push_back(fmt::format("{}: the recording is incomplete; it can be read up to tick {}",
                                       log->name(), log->ticks().last));
      }
      match.peers.push_back({name, role, std::move(*log), std::move(link)});
    }
    if (match.peers.empty()) throw InputError("the match has no peers");
  });
  limit_caches(match);
  return match;
}

bool is_damaged_match(const std::shared_ptr<const File>& file, Progress& progress) {
  Warnings ignored;
  const Match match = read_match_file(file, ignored);
  const JsonDocument list(tickrec::ByteReader(find_peer_list(*file)->payload).compressed());
  return match.peers.size() != list.root().get("peers").size() ||
         std::ranges::any_of(match.peers, [&](const MatchPeer& peer) {
           return !peer.recording.finished() || !peer.recording.find_gaps(&progress).empty();
         });
}

void write_match_file(const Match& match, File& out, const MatchCopy& copy, Progress& progress) {
  std::vector<std::shared_ptr<File>> logs;
  JsonWriter list;
  list.begin_object().key("peers").begin_array();
  for (std::size_t i = 0; i < match.peers.size(); ++i) {
    const MatchPeer& peer = match.peers[i];
    const CopyOptions& options = options_for(copy, i);
    write_copy(peer.recording, logs.emplace_back(File::temporary(out.name())), Encoding::tickrec, options,
               progress);
    PeerLink link = peer.link;
    if (options.clip && link.offset_ms) {
      const double first_ms = peer.recording.time_ms(options.clip->first);
      link.offset_ms = link.clock.to_match(first_ms) - first_ms;
    }
    list.begin_object().field("name", peer.name).field("role", peer.role).field("bytes", logs.back()->size());
    write_link(list, link);
    list.end_object();
  }
  write(list.end_array().key("missing"), match.missing);
  tickrec::ByteWriter payload;
  payload.compressed(list.end_object().text());
  const std::string block = tickrec::frame_block(BlockType::peers, payload.bytes());

  tickrec::ByteWriter start;
  start.append(tickrec::signature);
  // Its version is its newest log's, or an earlier release would call that log damaged.
  std::uint32_t version = recording_version;
  for (const std::shared_ptr<File>& log : logs)
    version =
        std::max(version, tickrec::ByteReader(log->read(tickrec::version_offset, 4)).fixed<std::uint32_t>());
  start.fixed(version);
  start.append(block);
  out.append(start.bytes());
  std::uint64_t offset = start.bytes().size();
  for (const std::shared_ptr<File>& log : logs) {
    constexpr std::uint64_t piece = 1 << 20;
    for (std::uint64_t at = 0, size = log->size(); at < size; at += piece) {
      progress.report(static_cast<double>(at), static_cast<double>(size));
      out.append(log->read(at, piece));
    }
    offset += log->size();
  }
  tickrec::ByteWriter end;
  end.append(block);
  end.fixed<std::uint64_t>(start.bytes().size());
  end.fixed(offset);
  end.append(match_trailer_mark);
  out.append(end.bytes());
}

bool names_a_match_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  if (std::error_code error; extension.empty() || fs::is_directory(path, error)) return false;
  if (extension == ".tickrec") return true;
  throw InputError(path.string() +
                   ": a match goes into one .tickrec, or into a folder of .jsonl logs; --peer "
                   "picks one log for a .jsonl");
}

void save_match(const Match& match, const fs::path& path, const MatchCopy& copy, Progress& progress) {
  if (!names_a_match_file(path)) return save_as_folder(match, path, copy, progress);
  for (const MatchPeer& peer : match.peers) {
    if (same_file(path, peer.recording.name()))
      throw InputError(
          fmt::format("{}: this is the log of {}; choose another name", path.string(), peer.name));
  }
  check_replaceable(path, options_for(copy, 0).source_file);
  OutputFile output(path);
  write_match_file(match, *output.file(), copy, progress);
  output.file()->sync();
  check_replaceable(path, options_for(copy, 0).source_file);
  output.commit();
}

}  // namespace tickscope
