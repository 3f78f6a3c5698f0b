#include "formats/rig/disk.hpp"

#include "formats/rig/asset.hpp"
#include "sample.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// The sample with other art, so that saving one over the other adds an asset and removes one.
Document repainted_sample() {
  Document document = sample_document();
  document.pictures[0].file = Bytes(1000, 7);
  return document;
}

class SavedRig : public testing::Test {
 protected:
  SavedRig() { must(save_rig(sample_document(), hero)); }

  [[nodiscard]] fs::path picture_of(const Document& document) const {
    return folder / "hero.assets" / asset_name(*document.pictures[0].file);
  }

  ScratchFolder folder;
  fs::path hero = folder / "hero.rig";
};

TEST_F(SavedRig, ItsBytesDoNotDependOnItsNameOrItsFolder) {
  must(save_rig(must(open_rig(hero)), folder / "far/other.rig"));
  EXPECT_EQ(must(read_file(folder / "far/other.rig")), must(read_file(hero)));
  EXPECT_TRUE(must(open_rig(folder / "far/other.rig")) == sample_document());
}

TEST_F(SavedRig, SavingRemovesOnlyTheUnusedAssetsThatAreOurs) {
  const fs::path notes = folder / "hero.assets/notes.txt";
  const fs::path painted_over = folder / "hero.assets" / asset_name(bytes_of("once"));
  for (const fs::path& path : {notes, painted_over}) write_file(path, bytes_of("mine"));
  must(save_rig(repainted_sample(), hero));
  EXPECT_FALSE(fs::exists(picture_of(sample_document())));
  EXPECT_TRUE(fs::exists(picture_of(repainted_sample())));
  EXPECT_TRUE(fs::exists(notes) && fs::exists(painted_over));
}

TEST_F(SavedRig, ARigWithTheSameStemHasItsOwnAssets) {
  must(save_rig(repainted_sample(), folder / "hero.json"));
  must(save_rig(repainted_sample(), folder / "hero.rigz"));
  EXPECT_TRUE(must(open_rig(hero)) == sample_document());
}

TEST_F(SavedRig, RenamedItKeepsItsAssetsWhenAnotherTakesItsOldName) {
  fs::rename(hero, folder / "villain.rig");
  must(save_rig(Document{}, hero));
  EXPECT_TRUE(must(open_rig(folder / "villain.rig")) == sample_document());
}

TEST_F(SavedRig, SavingMendsADamagedAsset) {
  write_file(picture_of(sample_document()), bytes_of("damaged"));
  EXPECT_FALSE(open_rig(hero));
  must(save_rig(sample_document(), hero));
  EXPECT_TRUE(open_rig(hero));
}

TEST_F(SavedRig, RenamedItFindsItsAssetsWithAWarningAndMovedItSaysWhatIsMissing) {
  fs::rename(hero, folder / "villain.rig");
  Warnings warnings;
  EXPECT_TRUE(must(open_rig(folder / "villain.rig", {}, &warnings)) == sample_document());
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("hero.assets was used")));

  const ScratchFolder far;
  fs::copy(folder / "villain.rig", far / "villain.rig");
  EXPECT_THAT(error_of(open_rig(far / "villain.rig")), HasSubstr(R"("villain.assets" is missing)"));
}

TEST_F(SavedRig, ALinkCannotLeadAssetsOutOfTheRigsFolder) {
  const ScratchFolder outside;
  fs::rename(picture_of(sample_document()), outside / "picture");
  fs::create_symlink(outside / "picture", picture_of(sample_document()));
  EXPECT_THAT(error_of(open_rig(hero)), HasSubstr("outside"));
  EXPECT_THAT(error_of(save_rig(sample_document(), hero)), HasSubstr("it is a link"));

  fs::create_directory_symlink(outside.path(), folder / "other.assets");
  EXPECT_THAT(error_of(save_rig(sample_document(), folder / "other.rig")),
              HasSubstr("it is a link"));
  EXPECT_THAT(outside.listing(), testing::ElementsAre("picture"));
}

TEST_F(SavedRig, AnUpperCaseExtensionSharesTheFolderAndSparesItsAssets) {
  must(save_rig(repainted_sample(), folder / "hero.RIG"));
  EXPECT_TRUE(fs::exists(picture_of(repainted_sample())));
  EXPECT_TRUE(must(open_rig(hero)) == sample_document());
}

}  // namespace
}  // namespace rigwright
