// A whole match as one .tickrec: a list of its peers and their clocks, and then each peer's own .tickrec.
#pragma once

#include "engine/store/copy.h"
#include "engine/store/match/match.h"
#include "tickscope/model/error.h"

namespace tickscope {

bool is_match_file(const File& file);
/// It reads only the list and each log's index.
Match read_match_file(const std::shared_ptr<const File>& file, Warnings& warnings);

/// Whether a copy of it would lose anything. It checks every log.
bool is_damaged_match(const std::shared_ptr<const File>& file, Progress& progress);

/// How to copy each peer's log, in the match's order. If it is empty, all are copied whole.
using MatchCopy = std::vector<CopyOptions>;

void write_match_file(const Match& match, File& out, const MatchCopy& copy, Progress& progress);
/// To a .tickrec, or else to a folder of .jsonl logs, which must be new or empty. Each file is replaced in
/// one step; see `save_copy`. The first options' `source_file` is that of the whole.
void save_match(const Match& match, const std::filesystem::path& path, const MatchCopy& copy,
                Progress& progress);
/// Throws InputError unless the name ends in .tickrec or has no extension. True for the first.
bool names_a_match_file(const std::filesystem::path& path);

}  // namespace tickscope
