// Every function of rigwright.h, with each argument in turn made wrong in every way that its type
// allows.

#include <atomic>
#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <thread>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "edit/script.hpp"
#include "formats/rig/rig.hpp"
#include "rigwright/rigwright.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright::misuse {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kLargest = std::numeric_limits<float>::max();

constexpr std::string_view kScript = R"json({"do":"add","kind":"group","name":"root"}
{"do":"add","kind":"bone","name":"arm","parent":"root"}
{"do":"add","kind":"bone","name":"elbow","parent":"arm","offset":[30,5]}
{"do":"add","kind":"bone","name":"hand","parent":"elbow","offset":[30,0]}
{"do":"add","kind":"bone","name":"tip","parent":"hand","offset":[9,0]}
{"do":"bone_tool","points":["goal","kite"],"from":[40,20],"to":[40,50]}
{"do":"ik","name":"reach","root":"arm","tip":"hand","target":"goal"}
{"do":"spring","root":"hand"}
{"do":"add","kind":"switch","name":"face","parent":"root"}
{"do":"add_mesh","name":"smile","parent":"face","size":[4,4],"spacing":4}
{"do":"add_mesh","name":"flag","size":[20,10],"offset":[70,5],"spacing":10,"soft":true}
{"do":"pin","mesh":"flag","to":"hand","radius":25}
{"do":"set","property":"face.rotate","expression":".Rotate + goal.Pos.x * dt"}
{"do":"key","clip":"go","property":"root.offset","time":0,"value":[0,0]}
{"do":"key","clip":"go","property":"root.offset","time":1,"value":[10,0]}
{"do":"event","clip":"go","name":"half","time":0.5}
{"do":"clip","clip":"go","loop":true})json";

/// What calls are made on. Threads may share it.
struct World {
  ScratchFolder folder;
  std::string path = folder / "a.rigz";
  Bytes zip = must(write_rigz(must(run_script(Document{}, kScript, "script")).document));
  rw_file file{"a.rigz", zip.data(), zip.size()};
  rw::Rig rig = rw::Rig::load({&file, 1}).value();
  /// Later handles take the slots that these had.
  rw_rig stale_rig = rw::Rig::load({&file, 1})->handle();
  rw_instance stale = rw::Instance::create(rig)->handle();
  rw_workers stale_workers = rw::Workers::create(1)->handle();
  rw::Workers workers = rw::Workers::create(2).value();
  rw::Rig later_rig = rw::Rig::load({&file, 1}).value();
  rw::Instance later = rw::Instance::create(rig).value();
  std::vector<rw_instance> bad_instances{{0}, stale, {rig.handle().id}, {~0U}};
  std::vector<rw_crowd_options> bad_crowds{{stale_workers}, {{later.handle().id}}, {{~0U}}};

  World() { write_file(path, zip); }
};

/// An argument, and the status that it must bring. With none, the call need only return.
template <class T>
struct Trial {
  T value;
  std::optional<rw_status> status;
};

template <class T>
void add_trials(std::vector<Trial<T>>& trials, const World& world) {
  const auto add = [&](std::optional<rw_status> status, std::initializer_list<T> values) {
    for (const T& value : values) trials.push_back({value, status});
  };
  const auto add_each = [&](std::optional<rw_status> status, const auto& pointees) {
    for (const auto& each : pointees) trials.push_back({&each, status});
  };
  if constexpr (std::is_same_v<T, rw_rig>) {
    add(RW_BAD_HANDLE, {{0}, world.stale_rig, {world.later.handle().id}, {~0U}});
  } else if constexpr (std::is_same_v<T, rw_instance>) {
    for (const rw_instance each : world.bad_instances) add(RW_BAD_HANDLE, {each});
  } else if constexpr (std::is_same_v<T, rw_workers>) {
    add(RW_BAD_HANDLE, {{0}, world.stale_workers, {world.later.handle().id}, {~0U}});
  } else if constexpr (std::is_same_v<T, const rw_crowd_options*>) {
    static constexpr auto kWrong = std::to_array<rw_crowd_options>(
        {{.output = 1}, {.output = ~0U}, {.output = RW_OUTPUT_XY, .room = SIZE_MAX}});
    add_each(RW_BAD_ARGUMENT, kWrong);
    add_each(RW_BAD_HANDLE, world.bad_crowds);
  } else if constexpr (std::is_same_v<T, const rw_instance*>) {
    add_each(RW_BAD_HANDLE, world.bad_instances);
  } else if constexpr (std::is_same_v<T, float>) {
    add(RW_BAD_ARGUMENT, {kNan, kInfinity, -kInfinity});
    add(std::nullopt, {kLargest, -kLargest, 1e19F, 1e-44F, 0});
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    add(RW_BAD_ARGUMENT, {1U << 31, ~0U});
  } else if constexpr (std::is_same_v<T, int>) {
    add(std::nullopt, {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
  } else if constexpr (std::is_same_v<T, const char*>) {
    static const std::string kLong(3000, 'x');
    add(RW_NOT_FOUND, {"", "%s{}\xFF", kLong.c_str()});
  } else if constexpr (std::is_same_v<T, const float*>) {
    const auto matrix = [](float x) {
      return rw::Matrix{x, 0, 0, 0, 0, x, 0, 0, 0, 0, x, 0, x, x, x, 1};
    };
    static const std::array kNumbers{matrix(kNan),      matrix(kInfinity), matrix(kLargest),
                                     matrix(-kLargest), matrix(1e19F),     matrix(1e-44F),
                                     matrix(0)};
    for (const rw::Matrix& numbers : kNumbers) {
      add(std::isfinite(numbers[0]) ? std::nullopt : std::optional(RW_BAD_ARGUMENT),
          {numbers.data()});
    }
  } else if constexpr (std::is_same_v<T, const char* const*>) {
    static constexpr std::array<const char*, 1> kNull{}, kUnknown{"nothing"};
    add_each(RW_BAD_ARGUMENT, kNull);
    add_each(RW_NOT_FOUND, kUnknown);
  } else if constexpr (std::is_same_v<T, const rw_play_options*>) {
    static constexpr auto kWrong = std::to_array<rw_play_options>(
        {{.layer = 8}, {.fade = -1}, {.fade = kNan}, {.start = kInfinity}, {.flags = ~0U}});
    static constexpr auto kHuge = std::to_array<rw_play_options>(
        {{.fade = kLargest}, {.fade = 1e-44F}, {.start = kLargest}, {.start = -kLargest}});
    add_each(RW_BAD_ARGUMENT, kWrong);
    add_each(std::nullopt, kHuge);
  } else if constexpr (std::is_same_v<T, const rw_file*>) {
    static constexpr auto kNull = std::to_array<rw_file>({{nullptr, "", 0}, {"a", nullptr, 1}});
    static constexpr auto kNoRig = std::to_array<rw_file>({{"a", nullptr, 0}, {"", "PK\3\4", 4}});
    add_each(RW_BAD_ARGUMENT, kNull);
    add_each(RW_BAD_FILE, kNoRig);
  } else {
    // A count says how much memory the caller has, which no library can check.
    static_assert(std::is_pointer_v<T> || std::is_same_v<T, std::size_t>);
  }
}

struct Call {
  std::string function;
  /// Which argument differs from those of a call that succeeds, and in which of its trials.
  std::string change;
  std::optional<rw_status> status;
  std::function<rw_status()> make;

  [[nodiscard]] bool is_refused() const { return status.value_or(RW_OK) != RW_OK; }
};

struct Exceptions {
  /// The argument, counted from 0, that may be null.
  std::optional<std::size_t> optional;
  rw_status unknown_name = RW_NOT_FOUND;
};

/// Each function's wrong calls, and then the one that succeeds, on an instance of its own.
class Calls {
 public:
  explicit Calls(const World& world);

  rw::Instance hero;
  std::vector<Call> all;

 private:
  template <class... Arguments>
  void add(const char* name, rw_status (*function)(Arguments...),
           std::type_identity_t<std::tuple<Arguments...>> good, Exceptions exceptions = {}) {
    const auto vary = [&]<std::size_t kIndex>() {
      using T = std::tuple_element_t<kIndex, decltype(good)>;
      std::vector<Trial<T>> trials;
      add_trials(trials, world_);
      if constexpr (std::is_pointer_v<T>) {
        trials.push_back({nullptr, exceptions.optional == kIndex ? RW_OK : RW_BAD_ARGUMENT});
      }
      for (std::size_t i = 0; i < trials.size(); ++i) {
        auto arguments = good;
        std::get<kIndex>(arguments) = trials[i].value;
        all.push_back(
            {name, text("argument {}, trial {}", kIndex, i),
             trials[i].status == RW_NOT_FOUND ? exceptions.unknown_name : trials[i].status,
             [=] { return std::apply(function, arguments); }});
      }
    };
    [&]<std::size_t... kIndices>(std::index_sequence<kIndices...>) {
      (vary.template operator()<kIndices>(), ...);
    }(std::index_sequence_for<Arguments...>{});
    all.push_back({name, "none", RW_OK, [=] { return std::apply(function, good); }});
  }

  /// For a function that destroys the handle that the call before it has made.
  template <class Handle>
  void add_destroyer(const char* name, rw_status (*function)(Handle), Handle& made) {
    add(name, function, {made});
    all.back().make = [function, &made] { return function(made); };
  }

  const World& world_;
  rw_instance handle_;
  rw_rig made_rig_{};
  rw_instance made_{};
  rw_workers made_workers_{};
  rw_crowd_options crowd_{world_.workers.handle()};
  rw_rig_info rig_info_{};
  rw_clip_info clip_info_{};
  rw_node_info node_info_{};
  rw_mesh_info mesh_info_{};
  rw_picture_info picture_info_{};
  rw_frame frame_{};
  std::array<float, 1024> room_{};
};

#define NAMED(function) #function, function

Calls::Calls(const World& world)
    : hero(rw::Instance::create(world.rig).value()), world_(world), handle_(hero.handle()) {
  static constexpr rw::Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  static constexpr rw_play_options kOptions{};
  static constexpr const char* kClip = "go";
  const float* const numbers = kIdentity.data();
  const rw_rig r = world.rig.handle();
  const rw_instance h = handle_;

  add(NAMED(rw_rig_open), {world.path.c_str(), &made_rig_}, {.unknown_name = RW_BAD_FILE});
  add_destroyer(NAMED(rw_rig_destroy), made_rig_);
  add(NAMED(rw_rig_load), {&world.file, 1, &made_rig_});
  add_destroyer(NAMED(rw_rig_destroy), made_rig_);
  add(NAMED(rw_rig_get_info), {r, &rig_info_});
  add(NAMED(rw_rig_get_clip), {r, 0, &clip_info_});
  add(NAMED(rw_rig_get_node), {r, 0, &node_info_});
  add(NAMED(rw_rig_get_mesh), {r, 0, &mesh_info_});
  add(NAMED(rw_rig_get_picture), {r, 0, &picture_info_});
  add(NAMED(rw_instance_create), {r, 0, &made_});
  add_destroyer(NAMED(rw_instance_destroy), made_);
  add(NAMED(rw_step), {&handle_, 1, 0.02F});
  add(NAMED(rw_workers_create), {2, &made_workers_});
  add_destroyer(NAMED(rw_workers_destroy), made_workers_);
  add(NAMED(rw_step_crowd), {&handle_, 1, 0.02F, &crowd_}, {.optional = 3});

  add(NAMED(rw_set_root_motion), {h, "root", 0}, {.optional = 1});
  add(NAMED(rw_play), {h, kClip, &kOptions}, {.optional = 2});
  add(NAMED(rw_stop), {h, 0, 0});
  add(NAMED(rw_play_blend), {h, &kClip, numbers, 1, 0, &kOptions}, {.optional = 5});
  add(NAMED(rw_set_blend_value), {h, 0, 0});
  add(NAMED(rw_set_speed), {h, 0, 1});
  add(NAMED(rw_set_layer_weight), {h, 0, 1, 0});
  add(NAMED(rw_set_layer_mask), {h, 0, "root", 1}, {.optional = 2});

  add(NAMED(rw_set_position), {h, 0, 0, 0});
  add(NAMED(rw_set_transform), {h, numbers});
  add(NAMED(rw_teleport), {h});
  add(NAMED(rw_set_facing), {h, 1});
  add(NAMED(rw_move), {h, "goal", numbers}, {.optional = 2});
  add(NAMED(rw_set_switch), {h, "face", "smile"}, {.optional = 2});
  for (const char* property : {"offset", "rotate", "scale", "shear", "order", "choice", "tint"}) {
    add(NAMED(rw_set_property),
        {h, property == std::string("choice") ? "face" : "arm", property, numbers, 1});
  }
  add(NAMED(rw_set_property), {h, "arm", "orientation", numbers, 4});
  add(NAMED(rw_set_property), {h, "reach", "weight", numbers, 1});
  add(NAMED(rw_set_tint), {h, 1, 1, 1, 1});

  add(NAMED(rw_get_frame), {h, &frame_});
  add(NAMED(rw_copy_positions), {h, 0, 2, room_.data(), room_.size()});
  add(NAMED(rw_get_transform), {h, "hand", room_.data()});
}

#undef NAMED

/// All the vertices, and the place of the last bone.
std::vector<float> numbers_of(const rw::Instance& instance) {
  const rw_frame frame = instance.frame();
  const rw::Matrix tip = instance.transform("tip").value();
  std::vector<float> numbers(tip.begin(), tip.end());
  for (const float* axis : frame.positions) {
    numbers.insert(numbers.end(), axis, axis + frame.vertex_count);
  }
  return numbers;
}

/// Makes the calls that are not refused, and the others too if asked. It steps after each of the
/// first kind, and gives the numbers that it ends with.
std::vector<float> make_calls(const World& world, bool refused_too) {
  Calls calls(world);
  for (const Call& call : calls.all) {
    if (call.is_refused() && !refused_too) continue;
    const rw_status status = call.make();
    EXPECT_EQ(status, call.status.value_or(status))
        << call.function << ", " << call.change << ": " << rw_last_error();
    EXPECT_TRUE(status == RW_OK || *rw_last_error() != 0);
    EXPECT_TRUE(call.is_refused() || calls.hero.step(0.02F));
  }
  return numbers_of(calls.hero);
}

TEST(Misuse, EveryFunctionOfTheHeaderIsTried) {
  const std::string header =
      decode_text(must(read_file(source_path("include/rigwright/rigwright.h"))));
  std::set<std::string> declared, tried{"rw_version", "rw_last_error"};
  for (std::size_t at = 0; (at = header.find("\nRW_API ", at + 1)) != std::string::npos;) {
    const std::size_t end = header.find('(', at), start = header.rfind("rw_", end);
    declared.insert(header.substr(start, end - start));
  }
  const World world;
  const Calls calls(world);
  for (const Call& call : calls.all) tried.insert(call.function);
  EXPECT_EQ(tried, declared) << "add each new function to `Calls`";
}

TEST(Misuse, IsRefusedAndChangesNothingOnSeveralThreadsAtOnce) {
  const World world;
  const std::vector<float> untroubled = make_calls(world, false);
  // The huge numbers that it was given on the way have left no trace.
  EXPECT_TRUE(std::ranges::all_of(untroubled, [](float x) { return std::abs(x) < 1000; }))
      << testing::PrintToString(untroubled);
  std::array<std::jthread, 3> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] { EXPECT_EQ(make_calls(world, true), untroubled); });
  }
}

TEST(Misuse, EachThreadHasItsOwnLastError) {
  EXPECT_EQ(rw_teleport({0}), RW_BAD_HANDLE);
  std::jthread([] {
    EXPECT_STREQ(rw_last_error(), "");
    EXPECT_EQ(rw_rig_destroy({0}), RW_BAD_HANDLE);
    EXPECT_THAT(rw_last_error(), HasSubstr("the rig"));
  }).join();
  EXPECT_THAT(rw_last_error(), HasSubstr("the instance"));
}

TEST(Misuse, OfThreadsThatDestroyOneHandleOneSucceeds) {
  const World world;
  std::vector<rw_instance> doomed(50);
  for (rw_instance& each : doomed)
    ASSERT_EQ(rw_instance_create(world.rig.handle(), 0, &each), RW_OK);
  std::atomic<std::size_t> destroyed = 0;
  const auto destroy_all = [&] {
    for (const rw_instance each : doomed) destroyed += rw_instance_destroy(each) == RW_OK ? 1 : 0;
  };
  std::jthread other(destroy_all);
  destroy_all();
  other.join();
  EXPECT_EQ(destroyed, doomed.size());
}

}  // namespace
}  // namespace rigwright::misuse
