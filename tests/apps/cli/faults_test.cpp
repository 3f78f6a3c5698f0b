// Each test meets a fault at every step of a command in turn. The faults are those of tests/faults.
#include <csignal>

#include "formats/rig/disk.hpp"
#include "pipeline/scenes.hpp"
#include "program.hpp"
#include "studio_page.hpp"

namespace rigwright {
namespace {

Files without_temporaries(Files files) {
  std::erase_if(files, [](const auto& file) { return file.first.ends_with(".tmp"); });
  return files;
}

/// Its one asset is a file of `size` bytes.
Document square_with_asset(std::size_t size) {
  Document document = sliding_square();
  document.pictures.push_back({.name = "art", .width = 1, .height = 1, .file = Bytes(size, 7)});
  return document;
}

class Faults : public Program {
 protected:
  /// Runs `words` from the present files with `fault` at each step, and calls `check` after each.
  /// `before` and `after` then hold the files as they were, and as a run with no fault leaves them.
  void at_every_step(const std::string& fault, const Words& words,
                     const std::function<void(const Outcome&)>& check) {
    before = files();
    run_plainly(words);
    after = files();
    for (int step = 1;; ++step) {
      SCOPED_TRACE(text("{} at step {} of {}", fault, step, join(words, " ")));
      restore(before);
      Conditions conditions = preloaded;
      conditions.environment.insert({{"FAULT", fault}, {"FAULT_STEP", std::to_string(step)}});
      const Outcome outcome = run(words, conditions);
      if (!outcome.out.contains('!')) {
        EXPECT_GT(step, 3);
        break;
      }
      check(outcome);
    }
    restore(before);
  }

  void run_plainly(const Words& words) const {
    const Outcome outcome = run(words, preloaded);
    EXPECT_EQ(outcome.status, preloaded.visit ? -SIGTERM : 0);
    EXPECT_THAT(outcome.err,
                testing::AnyOf("", "animated 2 of 2 files\n", "Press Ctrl-C to stop.\n"));
  }

  void restore(const Files& wanted) const {
    const Files present = files();
    for (const auto& [name, bytes] : present) {
      if (!wanted.contains(name)) remove_all(folder / name);
    }
    for (const auto& [name, bytes] : wanted) {
      if (bytes && (!present.contains(name) || present.at(name) != bytes)) put(name, *bytes);
    }
  }

  void expect_all_or_nothing(const std::string& fault, const Words& words) {
    at_every_step(fault, words, [&](const Outcome& outcome) {
      const Files left = files();
      if (fault != "full") {
        EXPECT_EQ(outcome.status, fault == "kill" ? -SIGKILL : -SIGINT);
        EXPECT_TRUE(left == before || left == after) << join(folder.listing(), " ");
      } else if (outcome.status == 0) {
        EXPECT_TRUE(left == after) << join(folder.listing(), " ");
      } else {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::EndsWith("free some space and try again\n"));
        EXPECT_TRUE(left == before) << join(folder.listing(), " ");
      }
    });
  }

  void let_rival_run(const std::string& words) {
    preloaded.environment["FAULT_RIVAL"] = "exec '" RIGWRIGHT_PROGRAM "' " + words;
  }

  [[nodiscard]] Document hero() const { return must(open_rig(folder / "hero.rig")); }

  void SetUp() override {
    must(save_rig(first, folder / "hero.rig"));
    must(save_rig(first, folder / "first.rigz"));
    must(save_rig(second, folder / "second.rigz"));
    must(save_rig(sliding_square(), folder / "square.rig"));
    for (const char* old : {"sheet.json", "sheet.sheet.png", "frame_00.png"})
      put(old, bytes_of("old"));
  }

  const Document first = square_with_asset(10), second = square_with_asset(20);
  const Words save{"rig", "second.rigz", "-o", "hero.rig"};
  const Words sheet{"export", "square.rig", "--fps", "1", "--size", "16", "-o", "sheet.json"};
  const Words frames{"render", "square.rig", "--fps", "1", "--size", "16", "-o", "frame_##.png"};
  // AddressSanitizer would rather be loaded first. The other tests look for leaks, which is slow.
  Conditions preloaded{
      .environment = {{"LD_PRELOAD", RIGWRIGHT_FAULTS},
                      {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"}}};
  Files before, after;
};

TEST_F(Faults, AFullDiskLeavesEveryFileAsItWas) {
  for (const Words& words : {save, sheet}) expect_all_or_nothing("full", words);
}

TEST_F(Faults, AFullDiskLeavesNoNewFolderEvenWithoutNamelessFiles) {
  preloaded.environment["FAULT_NO_NAMELESS"] = "1";
  expect_all_or_nothing("full", {"rig", "second.rigz", "-o", "new/hero.rig"});
}

TEST_F(Faults, CtrlCWaitsForASaveThatHasBegun) { expect_all_or_nothing("interrupt", save); }

TEST_F(Faults, AKillLeavesAllTheOldFilesOrAllTheNew) {
  const Words animate{"animate", "slider.rigz", "--fps", "1", "--size", "16"};
  must(save_rig(sliding_square(), folder / "slider.rigz"));
  for (const Words& words : {save, sheet, frames, animate}) expect_all_or_nothing("kill", words);
}

TEST_F(Faults, AKillWhileTheStudioSavesLeavesTheOldRigOrTheNew) {
  const ScratchFolder installed;
  program = install_with_blank_page(installed.path());
  preloaded.visit = [&](const std::string& address) {
    save_from_page(address, contents("second.rigz"));
  };
  expect_all_or_nothing("kill", {"studio", "hero.rig", "--no-open", "--port", free_port()});
  restore(after);
  EXPECT_TRUE(hero() == second);
}

TEST_F(Faults, AKillAmongSeveralInputsLeavesEachWithAllItsFilesOrNone) {
  must(save_rig(sliding_square(), folder / "slider.rigz"));
  const Words both{"animate", "slider.rigz", "square.rig", "--fps", "1", "--size", "16"};
  at_every_step("kill", both, [&](const Outcome&) {
    Files halfway = after;
    ASSERT_EQ(halfway.erase("square.gif") + halfway.erase("square.glb"), 2);
    const Files left = files();
    EXPECT_TRUE(left == before || left == halfway || left == after) << join(folder.listing(), " ");
  });
}

TEST_F(Faults, ACrashLeavesAWholeRigAndTheNextSaveClearsUp) {
  at_every_step("crash", save, [&](const Outcome&) {
    EXPECT_TRUE(hero() == first || hero() == second);
    run_plainly(save);
    EXPECT_TRUE(files() == after) << join(folder.listing(), " ");
  });
}

TEST_F(Faults, ACrashLeavesARenamedRigItsAssets) {
  rename(folder / "hero.assets", folder / "former.assets");
  at_every_step("crash", save,
                [&](const Outcome&) { EXPECT_TRUE(hero() == first || hero() == second); });
}

TEST_F(Faults, ACrashLeavesEachFileWholeAndTheNextExportClearsUp) {
  preloaded.environment["FAULT_NO_NAMELESS"] = "1";
  at_every_step("crash", sheet, [&](const Outcome&) {
    for (const auto& [name, bytes] : without_temporaries(files())) {
      EXPECT_TRUE(bytes == before.at(name) || bytes == after.at(name)) << name;
    }
    run_plainly(sheet);
    EXPECT_TRUE(files() == after) << join(folder.listing(), " ");
  });
}

TEST_F(Faults, TwoSavesAtOnceLeaveOneWholeRig) {
  let_rival_run("rig first.rigz -o hero.rig");
  at_every_step("rival", save, [&](const Outcome& outcome) {
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(files() == before || files() == after) << join(folder.listing(), " ");
  });
}

TEST_F(Faults, TwoEditsAtOnceAreBothKept) {
  put("a.jsonl", bytes_of(R"({"do":"add","kind":"group","name":"a"})"));
  put("b.jsonl", bytes_of(R"({"do":"add","kind":"group","name":"b"})"));
  let_rival_run("edit hero.rig b.jsonl");
  at_every_step("rival", {"edit", "hero.rig", "a.jsonl"}, [&](const Outcome& outcome) {
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(hero().find("a") && hero().find("b"));
  });
}

TEST_F(Faults, ARigCanBeReadWhileItIsSaved) {
  let_rival_run(join(save, " "));
  at_every_step("rival", {"rig", "hero.rig", "-o", "copy.rigz"}, [&](const Outcome& outcome) {
    EXPECT_EQ(outcome.err, "");
    const Document copy = must(open_rig(folder / "copy.rigz"));
    EXPECT_TRUE(copy == first || copy == second);
  });
}

}  // namespace
}  // namespace rigwright
