// The unsaved folder on file systems whose locks are unlike a local disk's.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

#include "tests/ui/session_fixture.h"

namespace {

enum class Locks : std::uint8_t { local, nfs, none };
std::atomic<Locks> locks = Locks::local;

}  // namespace

/// Stands in for the C library's. See "NFS details" in flock(2).
extern "C" int flock(int fd, int operation) noexcept {
  const bool read_only = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
  if (locks == Locks::none || (locks == Locks::nfs && (operation & LOCK_EX) != 0 && read_only)) {
    errno = locks == Locks::none ? ENOLCK : EBADF;
    return -1;
  }
  return static_cast<int>(syscall(SYS_flock, fd, operation));
}

namespace tickscope::ui {
namespace {

class Unsaved : public SessionFixture {
 protected:
  void TearDown() override { locks = Locks::local; }
  void play_and_close() {
    session.play(*bundled_scene("sandbox"), "sandbox");
    run_to(10);
    session.close();
  }
};

TEST_F(Unsaved, OnNfsIsOfferedExactlyWhenNoWindowHasIt) {
  locks = Locks::nfs;
  play_and_close();
  ASSERT_EQ(unsaved().size(), 1U);
  open(unsaved()[0]);
  EXPECT_TRUE(unsaved().empty());
}

TEST_F(Unsaved, IsOfferedWhereNothingCanBeLocked) {
  locks = Locks::none;
  play_and_close();
  EXPECT_EQ(unsaved().size(), 1U);
}

TEST_F(Unsaved, TwoWindowsThatMarkOneBothKeepTheirMarks) {
  play_and_close();
  const std::filesystem::path path = unsaved().at(0);
  Session other(make_bundled_game, scratch / "unsaved");
  open(path);
  other.open(path);
  settle(other);
  put_mark(session, 1, "mine");
  put_mark(other, 2, "theirs");
  session.close();
  other.close();
  std::set<std::string> kept;
  for (const std::filesystem::path& file : unsaved())
    kept.insert(Notes::of(recording_at(file)).marks.at(0).text);
  EXPECT_EQ(kept, (std::set<std::string>{"mine", "theirs"}));
}

}  // namespace
}  // namespace tickscope::ui
