// The libFuzzer entry. $FUZZ_TARGET chooses the reader. With $FUZZ_SEEDS set to a folder, it first adds a
// .tickrec beside each .jsonl and each .logs there.
#include "engine/store/copy.h"
#include "engine/store/match/match_file.h"
#include "engine/store/open.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming): these names are not ours to choose.
extern "C" {

/// With compression failing, the writer stores its runs as they are, and the mutator can see into the seeds.
std::size_t ZSTD_compressCCtx(void*, void*, std::size_t, const void*, std::size_t, int) { return SIZE_MAX; }

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace tickscope;
  const char* folder = std::getenv("FUZZ_SEEDS");
  if (folder == nullptr) return 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    Warnings warnings;
    Progress progress;
    const std::string copy = entry.path().string() + ".tickrec";
    if (entry.path().extension() == ".jsonl")
      save_copy(open_recording(File::open(entry.path()), warnings, progress), copy, {}, progress);
    if (entry.path().extension() == ".logs")
      save_match(fuzz::match_of(File::open(entry.path())->read(0, entry.file_size())), copy, {}, progress);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("FUZZ_TARGET");
  tickscope::fuzz::exercise(target != nullptr ? target : "jsonl",
                            {reinterpret_cast<const char*>(data), size});
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
