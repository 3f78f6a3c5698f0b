#include "base/files.hpp"

#include "base/output_batch.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

using testing::ElementsAre;

std::string contents(const std::filesystem::path& path) {
  return std::string(chars_of(must(read_file(path))));
}

TEST(OutputBatch, DroppedBatchLeavesNothingAndHarmsNothing) {
  const ScratchFolder folder;
  write_file(folder / "old", bytes_of("kept"));
  {
    OutputBatch batch;
    must(batch.add(folder / "old", bytes_of("lost")));
    must(batch.add(folder / "new/deep/file", bytes_of("lost")));
    EXPECT_THAT(error_of(batch.add(folder / "old/under", {})), HasSubstr("cannot be written"));
  }
  EXPECT_THAT(folder.listing(), ElementsAre("old"));
  EXPECT_EQ(contents(folder / "old"), "kept");
}

TEST(OutputBatch, SavingThroughALinkKeepsTheLink) {
  const ScratchFolder folder;
  write_file(folder / "real", bytes_of("old"));
  std::filesystem::create_symlink("real", folder / "link");
  write_file(folder / "link", bytes_of("new"));
  EXPECT_EQ(contents(folder / "real"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
}

TEST(OutputBatch, WritesMoreFilesThanCanBeNameless) {
  const ScratchFolder folder;
  OutputBatch batch;
  for (int i = 0; i < 260; ++i) must(batch.add(folder / std::to_string(i), {}));
  EXPECT_FALSE(std::filesystem::exists(folder / "0"));
  must(batch.commit());
  EXPECT_EQ(folder.listing().size(), 260U);
}

TEST(Files, SideFileMayDifferInCaseUnlessThatIsAmbiguous) {
  const ScratchFolder folder;
  for (const char* name : {"Maps/Skin.PNG", "a.png", "A.png"})
    write_file(folder / name, bytes_of(name));
  const SideFiles read = files_under(folder.path());
  EXPECT_EQ(chars_of(must(read("maps/skin.png"))), "Maps/Skin.PNG");
  EXPECT_EQ(chars_of(must(read("A.png"))), "A.png");
  EXPECT_THAT(error_of(read("a.PNG")), HasSubstr("missing"));
}

TEST(Files, FileOverTheLimitIsRefused) {
  const ScratchFolder folder;
  write_file(folder / "big", Bytes(11));
  EXPECT_THAT(error_of(read_file(folder / "big", {.bytes = 10})), HasSubstr("limit of 10"));
}

TEST(Files, SideFileCannotLeaveItsFolder) {
  const ScratchFolder folder;
  write_file(folder / "secret", bytes_of("no"));
  write_file(folder / "model/maps/skin", bytes_of("yes"));
  std::filesystem::create_symlink("../secret", folder / "model/link");
  const SideFiles read = files_under(folder / "model");
  EXPECT_EQ(must(read("maps/../maps/skin")).size(), 3U);
  for (const std::string& path :
       std::vector<std::string>{"../secret", "maps/../../secret", "link", folder / "secret"}) {
    EXPECT_THAT(error_of(read(path)), HasSubstr("outside")) << path;
  }
  EXPECT_THAT(error_of(read("gone")), HasSubstr("missing"));
}

}  // namespace
}  // namespace rigwright
