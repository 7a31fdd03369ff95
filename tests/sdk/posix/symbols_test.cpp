// What linking the recorder does to the rest of a game.
#include <dlfcn.h>
#include <gtest/gtest.h>

namespace tickscope::test {
namespace {

TEST(LinkingTheRecorder, LeavesTheAllocatorAndTheTrigonometryAlone) {
  for (const char* name : {"_Z15b2Alloc_Defaulti", "sincosf", "sinf", "cosf", "__assert_fail"}) {
    Dl_info found{};
    ASSERT_NE(dladdr(dlsym(RTLD_DEFAULT, name), &found), 0) << name;
    EXPECT_NE(std::string(found.dli_fname).find(".so"), std::string::npos)
        << name << " is in " << found.dli_fname;
  }
}

}  // namespace
}  // namespace tickscope::test
