// A herd of one creature, stepped on every core and skinned on the GPU or the CPU.
//
//   rigwright rig fox.png -o fox.rigz && ./crowd fox.rigz [COUNT [gpu|cpu [PICTURE.bmp]]]
//
// Given a picture's name, it saves the herd a fifth of a second in, and ends.
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "gpu_crowd.hpp"

namespace {

constexpr int kWidth = 1280, kHeight = 720, kBar = 40;
constexpr int kMost = 4000;

/// Spreads the numbers 0, 1, 2… evenly between 0 and 1, in another order for each `salt`.
float scattered(size_t i, double salt) { return static_cast<float>(std::fmod(i * salt, 1)); }

/// Its members are in order from the farthest, as they are drawn.
struct Herd {
  std::vector<rw::Instance> members;
  std::vector<float> xs, speeds;

  bool resize(const rw::Rig& rig, size_t count) {
    float walk = 0;
    for (uint32_t i = 0; i < rig.info().clips; ++i) {
      if (rig.clip(i)->name == std::string_view("walk")) walk = rig.clip(i)->ground_speed;
    }
    while (members.size() > count) members.pop_back();
    xs.resize(count);
    speeds.resize(count);
    for (size_t i = members.size(); i < count; ++i) {
      auto member = rw::Instance::create(rig, RW_NO_PHYSICS);
      const float pace = 0.7F + scattered(i, 0.7549), way = i % 3 == 0 ? -1 : 1;
      if (!member || !member->play("walk", {.start = scattered(i, 0.5698)})) return false;
      member->set_speed(0, pace);
      member->set_facing(way);
      members.push_back(std::move(*member));
      xs[i] = scattered(i, 0.618034);
      speeds[i] = way * pace * walk;
    }
    return true;
  }

  /// `length` is the creature's, in its own units. One that leaves the window comes round again.
  void walk(float length, float seconds) {
    const float count = static_cast<float>(members.size());
    const float size = std::min(240.0F, 1400 / std::sqrt(count));
    const float zoom = size / length, lap = kWidth + 2 * size, top = kBar + 0.8F * size;
    for (size_t i = 0; i < members.size(); ++i) {
      xs[i] += speeds[i] * zoom * seconds / lap;
      xs[i] -= std::floor(xs[i]);
      const float x = xs[i] * lap - size, y = top + (kHeight - top) * (i + 0.5F) / count;
      // Rigwright's y runs up, and SDL's down.
      members[i].set_transform({zoom, 0, 0, 0, 0, -zoom, 0, 0, 0, 0, zoom, 0, x, y, 0, 1});
    }
  }
};

void draw_skinned(SDL_Renderer* renderer, const Figure& figure, std::span<const float> points) {
  const SDL_FColor white{1, 1, 1, 1};
  for (size_t at = 0; at < points.size(); at += RW_OUTPUT_XY * figure.vertices.size()) {
    SDL_RenderGeometryRaw(renderer, figure.atlas, &points[at], 2 * sizeof(float), &white, 0,
                          figure.vertices[0].uv, sizeof(Vertex),
                          static_cast<int>(figure.vertices.size()), figure.indices.data(),
                          static_cast<int>(figure.indices.size()), sizeof(uint32_t));
  }
}

void draw_bar(SDL_Renderer* renderer, int count, bool on_gpu, float step_ms, float frame_ms) {
  const SDL_FRect bar{0, 0, kWidth, kBar};
  SDL_SetRenderDrawColor(renderer, 29, 33, 41, 255);
  SDL_RenderFillRect(renderer, &bar);
  SDL_SetRenderDrawColor(renderer, 217, 222, 231, 255);
  SDL_SetRenderScale(renderer, 2, 2);
  SDL_RenderDebugTextFormat(renderer, 8, 6,
                            "%d (Up, Down)  skinned on the %s (Space)  step %.2f ms  frame %.1f ms",
                            count, on_gpu ? "GPU" : "CPU", step_ms, frame_ms);
  SDL_SetRenderScale(renderer, 1, 1);
}

int fail(const char* why) { return std::fprintf(stderr, "%s\n", why), 1; }

}  // namespace

int main(int words, char** arguments) {
  const auto rig = rw::Rig::open(words > 1 ? arguments[1] : "fox.rigz");
  int count = std::clamp(words > 2 ? std::atoi(arguments[2]) : 500, 1, kMost);
  bool on_gpu = words <= 3 || arguments[3] != std::string_view("cpu");
  const char* picture = words > 4 ? arguments[4] : nullptr;
  const auto workers = rw::Workers::create();
  Herd herd;
  if (!rig || !workers || !herd.resize(*rig, count)) return fail(rw_last_error());

  if (!SDL_Init(SDL_INIT_VIDEO)) return fail(SDL_GetError());
  SDL_Window* window = SDL_CreateWindow("Rigwright", kWidth, kHeight, 0);
  SDL_GPUDevice* device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, nullptr);
  SDL_Renderer* renderer = window && device ? SDL_CreateGPURenderer(device, window) : nullptr;
  if (!renderer) return fail(SDL_GetError());
  SDL_SetRenderVSync(renderer, 1);
  const Figure figure = make_figure(renderer, *rig, herd.members[0].draws());
  if (!figure.atlas) return fail(SDL_GetError());
  if (figure.indices.empty()) return fail("the rig has no pictures to draw");
  GpuCrowd gpu(renderer, figure, kMost, kWidth, kHeight);
  const rw_rig_info info = rig->info();
  std::vector<float> points;

  float step_ms = 0, frame_ms = 0;
  for (Uint64 before = SDL_GetTicksNS(), frames = 1;; ++frames) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT) return SDL_Quit(), 0;
      if (event.type != SDL_EVENT_KEY_DOWN) continue;
      if (event.key.key == SDLK_SPACE) on_gpu = !on_gpu;
      if (event.key.key == SDLK_UP) count = std::min(2 * count, kMost);
      if (event.key.key == SDLK_DOWN) count = std::max(count / 2, 1);
      if (!herd.resize(*rig, count)) return fail(rw_last_error());
    }
    const Uint64 now = SDL_GetTicksNS();
    const float passed_ms = 1e-6F * (now - std::exchange(before, now));
    const float seconds = picture ? 0.1F : std::min(passed_ms / 1000, 0.1F);
    herd.walk(std::max(info.high[0] - info.low[0], info.high[1] - info.low[1]), seconds);

    if (!on_gpu) points.resize(size_t{info.vertices} * RW_OUTPUT_XY * count);
    const rw::CrowdOptions options{&*workers, on_gpu ? RW_OUTPUT_MATRICES : RW_OUTPUT_XY,
                                   on_gpu ? gpu.map(count) : points};
    const Uint64 start = SDL_GetTicksNS();
    if (!rw::step(herd.members, seconds, options)) return fail(rw_last_error());
    const float share = frames <= 2 ? 1 : 0.1F;
    step_ms = std::lerp(step_ms, 1e-6F * (SDL_GetTicksNS() - start), share);
    frame_ms = std::lerp(frame_ms, passed_ms, share);

    SDL_SetRenderDrawColor(renderer, 169, 201, 139, 255);
    SDL_RenderClear(renderer);
    if (on_gpu) {
      SDL_RenderTexture(renderer, gpu.draw(count), nullptr, nullptr);
    } else {
      draw_skinned(renderer, figure, points);
    }
    draw_bar(renderer, count, on_gpu, step_ms, frame_ms);
    if (picture && frames == 2) {
      SDL_Surface* shot = SDL_RenderReadPixels(renderer, nullptr);
      const bool saved = shot && SDL_SaveBMP(shot, picture);
      SDL_DestroySurface(shot);
      return saved ? (SDL_Quit(), 0) : fail(SDL_GetError());
    }
    SDL_RenderPresent(renderer);
  }
}
