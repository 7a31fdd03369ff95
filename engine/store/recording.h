// Random access to the frames of a recording, through its index and a bounded cache.
#pragma once

#include <functional>
#include <list>
#include <set>

#include "engine/format/tickrec/contacts.h"
#include "engine/format/tickrec/note_reader.h"
#include "engine/format/tickrec/states.h"
#include "engine/model/progress.h"
#include "engine/model/scenery.h"
#include "engine/store/frame_times.h"

namespace tickscope {

/// What to decode besides a frame's bodies.
enum class Detail : std::uint8_t { bodies, changes, contacts, everything };

/// One object serves one thread. A copy shares the file and starts with the same cache, and may go to
/// another.
class Recording {
 public:
  static constexpr std::size_t cache_bytes = 32 << 20;

  /// Of a .tickrec, which may still be growing. `open_recording` takes either encoding.
  explicit Recording(std::shared_ptr<const File> file) : reader_(std::move(file)) { take_entries(); }

  /// Takes in what was appended since. True if there was any.
  bool refresh();

  const std::string& name() const { return reader_.file().name(); }
  const Header& header() const { return reader_.header(); }
  /// Valid until the next `refresh`.
  const IdTable& ids() const { return *ids_; }
  const IdTableRef& shared_ids() const { return ids_; }
  /// The .tickrec that it reads.
  const File& file() const { return reader_.file(); }
  /// For one of many recordings that are open together.
  void limit_cache(std::size_t bytes) { cache_limit_ = bytes; }
  /// For a reader that never goes back: frees all but the chunks that it is in.
  void forget_older_chunks() const { trim_cache(0); }
  const Ending& ending() const { return reader_.ending(); }
  /// Whether its writer has closed it, so that it will grow no more.
  bool finished() const { return reader_.finished(); }
  bool empty() const { return framed_.empty(); }
  /// The first and last frames; both 0 if it is empty.
  TickRange ticks() const;

  /// A tick that was left out gives the last state before it, and one outside `ticks()` gives the nearest
  /// end. Damage never throws: the frame comes back `lost`. An inputs-only file gives frames with only a
  /// hash.
  Frame frame(Tick tick, Detail detail = Detail::bodies) const;
  /// As `frame`, into one whose memory is used again.
  void read(Tick tick, Detail detail, Frame& frame) const;
  /// The same frames with their scenery set aside, so that they cost only what moves.
  Frame foreground(Tick tick, Detail detail = Detail::bodies) const;
  void read_foreground(Tick tick, Detail detail, Frame& frame) const;
  /// The first tick after this one that the file holds, so that a gap of a billion ticks costs nothing.
  std::optional<Tick> next_stored(Tick tick) const;

  /// What the first frame's changes spawned with this id, if they describe it. A clip keeps there the bodies
  /// that its shots name and that had gone before it.
  BodyRef definition_at_start(BodyId id) const;

  /// Whether any frame has a `time_ms` of its own.
  bool has_own_clock() const { return !times_.empty(); }
  double time_ms(Tick tick) const { return times_.time_ms(tick, header().tick_hz); }
  /// The last tick at or before this time, or else the first.
  Tick tick_at(double time_ms) const;

  /// Calls `take` with each note in order, but for messages and what a rollback undid. It reads from chunk
  /// `from_chunk` on, and returns the count of chunks. Pass that back after a `refresh` to get only the new
  /// ones.
  std::size_t read_notes(const std::function<void(Note)>& take, std::size_t from_chunk = 0,
                         Progress* progress = nullptr, tickrec::NoteTypes types = {}) const;
  /// For going through the notes in step with the frames. It refers to this object, which must not be
  /// refreshed meanwhile.
  tickrec::NoteReader notes_from(Tick first, tickrec::NoteSet set = tickrec::NoteSet::events,
                                 tickrec::NoteTypes types = {}) const;
  /// The notes of one chunk as they are stored, a line each, for a reader that parses only some of them. A
  /// damaged chunk has no lines. Empty after the last chunk.
  std::optional<std::string> note_lines(std::size_t chunk) const;
  std::size_t first_chunk_reaching(Tick tick) const;
  /// Calls `take` with each message of these ticks, in order.
  void read_messages(TickRange range, const std::function<void(const Message&)>& take,
                     Progress* progress = nullptr) const;
  /// The runs of ticks that the log itself marks as lost, as a recorder does with those that it leaves out.
  /// Any record of those ticks may be missing. Valid until the next `refresh`.
  const std::vector<TickRange>& marked_gaps() const;
  bool has_marked_gap(TickRange range) const;
  /// Those, and the runs that are lost to damage. It checks the whole file's checksums, and adds the frames
  /// that passed them and yet failed to decode when they were asked for.
  std::vector<TickRange> find_gaps(Progress* progress = nullptr) const;

 private:
  struct Loaded {
    std::size_t number = 0;
    std::optional<tickrec::Chunk> chunk;           ///< Empty if it is damaged.
    std::optional<tickrec::DecodedStates> states;  ///< Likewise, or if the file has no frames.

    std::size_t bytes() const;
  };

  void take_entries();
  bool take_summary();
  const tickrec::IndexEntry& entry(std::size_t place) const { return reader_.entries()[framed_[place]]; }
  std::size_t place_of(Tick tick) const;
  std::optional<tickrec::Chunk> try_chunk(std::size_t number) const;
  std::shared_ptr<const Loaded> load(std::size_t place) const;
  void trim_cache(std::size_t bytes) const;
  std::shared_ptr<const Frame> base_of(const tickrec::Chunk& chunk) const;
  void fill_from_before(std::size_t place, Frame& frame) const;
  std::vector<Contact> contacts_of(const Loaded& loaded, std::size_t index) const;

  tickrec::Reader reader_;
  std::size_t entries_taken_ = 0;
  /// The numbers of the chunks that hold frames. A "place" is an index here.
  std::vector<std::size_t> framed_;
  FrameTimes times_;
  IdTableRef ids_ = std::make_shared<const IdTable>();
  std::size_t cache_limit_ = cache_bytes;

  mutable std::list<std::shared_ptr<const Loaded>> cache_;  ///< Newest first.
  mutable std::size_t cached_bytes_ = 0;
  mutable std::optional<std::vector<TickRange>> marked_gaps_;
  mutable std::set<std::uint64_t> undecodable_;  ///< The offsets of their blocks of states.
  mutable std::list<std::pair<std::uint64_t, std::shared_ptr<const Frame>>> bases_;
  mutable std::pair<LayoutRef, LayoutRef> whole_;  ///< The last foreground layout that was made whole.
  mutable std::pair<std::uint64_t, std::optional<tickrec::DecodedContacts>> contacts_;
};

/// Says which ticks these are, and whether the file is damaged or they were left out.
std::string explain_gaps(const Recording& recording, const std::vector<TickRange>& gaps);
/// Such as "ticks 32 to 63, 96 to 127", for a message.
std::string describe_gaps(const std::vector<TickRange>& gaps);

}  // namespace tickscope
