// A creature that walks after the pointer, runs when it is far, and strikes at a click.
//
//   rigwright rig fox.png -o fox.rigz && ./follow fox.rigz
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <rigwright/rigwright.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr int kWidth = 960, kHeight = 480;
constexpr float kGround = 400, kCreatureSize = 240;

/// Null for a picture that is not a PNG: a JPEG takes SDL_image.
std::vector<SDL_Texture*> load_textures(SDL_Renderer* renderer, const rw::Rig& rig) {
  std::vector<SDL_Texture*> textures;
  for (uint32_t i = 0; i < rig.info().pictures; ++i) {
    const rw_picture_info picture = *rig.picture(i);
    SDL_Surface* surface = SDL_LoadPNG_IO(SDL_IOFromConstMem(picture.bytes, picture.size), true);
    textures.push_back(surface ? SDL_CreateTextureFromSurface(renderer, surface) : nullptr);
    SDL_DestroySurface(surface);
  }
  return textures;
}

void draw(SDL_Renderer* renderer, const rw::Rig& rig, const rw::Instance& creature,
          const std::vector<SDL_Texture*>& textures) {
  std::vector<float> positions;
  for (const rw_draw& item : creature.draws()) {
    const rw_mesh_info mesh = *rig.mesh(item.mesh);
    positions.resize(2 * mesh.vertex_count);
    creature.copy_positions(item.mesh, 2, positions);
    const SDL_FColor tint{item.tint[0], item.tint[1], item.tint[2], item.tint[3]};
    SDL_RenderGeometryRaw(renderer, mesh.picture < 0 ? nullptr : textures[mesh.picture],
                          positions.data(), 2 * sizeof(float), &tint, 0, mesh.uvs,
                          2 * sizeof(float), static_cast<int>(mesh.vertex_count), mesh.indices,
                          static_cast<int>(mesh.index_count), sizeof(uint32_t));
  }
}

/// 0 if the rig has no such clip.
float ground_speed(const rw::Rig& rig, std::string_view name) {
  for (uint32_t i = 0; i < rig.info().clips; ++i) {
    if (rig.clip(i)->name == name) return rig.clip(i)->ground_speed;
  }
  return 0;
}

int fail(const char* why) { return std::fprintf(stderr, "%s\n", why), 1; }

}  // namespace

int main(int count, char** arguments) {
  const auto rig = rw::Rig::open(count == 2 ? arguments[1] : "fox.rigz");
  auto creature = rig ? rw::Instance::create(*rig) : std::nullopt;
  const float walk = rig ? ground_speed(*rig, "walk") : 0,
              run = rig ? ground_speed(*rig, "run") : 0;
  if (!creature || !creature->play_blend({"idle", "walk", "run"}, {0, walk, run}, 0)) {
    return fail(rw_last_error());
  }
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (!SDL_Init(SDL_INIT_VIDEO) ||
      !SDL_CreateWindowAndRenderer("Rigwright", kWidth, kHeight, 0, &window, &renderer)) {
    return fail(SDL_GetError());
  }
  SDL_SetRenderVSync(renderer, 1);
  const std::vector<SDL_Texture*> textures = load_textures(renderer, *rig);
  if (std::ranges::count(textures, nullptr) > 0) return fail(SDL_GetError());
  const rw_rig_info info = rig->info();
  const float zoom =
      kCreatureSize / std::max(info.high[0] - info.low[0], info.high[1] - info.low[1]);

  float x = kWidth / 2.0F, pointer = x, speed = 0;
  for (Uint64 before = SDL_GetTicksNS();;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT) return SDL_Quit(), 0;
      if (event.type == SDL_EVENT_MOUSE_MOTION) pointer = event.motion.x;
      if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN)
        creature->play("attack", {.layer = 1, .fade = 0.1F});
    }
    const Uint64 now = SDL_GetTicksNS();
    const float seconds =
        std::min(static_cast<float>(now - std::exchange(before, now)) * 1e-9F, 0.1F);

    // It moves at the blend's own ground speed, so its feet do not slide.
    const float gap = std::abs(pointer - x), way = pointer < x ? -1 : 1;
    const float wanted = gap > 320 ? run : gap > 130 ? walk : 0;
    speed += (wanted - speed) * (1 - std::exp(-6 * seconds));
    x += way * speed * zoom * seconds;
    if (wanted > 0) creature->set_facing(way);
    creature->set_blend_value(0, speed);
    // Rigwright's y runs up, and SDL's down.
    creature->set_transform({zoom, 0, 0, 0, 0, -zoom, 0, 0, 0, 0, zoom, 0, x, kGround, 0, 1});
    creature->step(seconds);
    for (const rw_event& event : creature->events()) {
      if (event.kind == RW_EVENT_ENDED && event.layer == 1) creature->stop(1, 0.15F);
    }

    const SDL_FRect grass{0, kGround - 8, kWidth, kHeight};
    SDL_SetRenderDrawColor(renderer, 207, 230, 242, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 169, 201, 139, 255);
    SDL_RenderFillRect(renderer, &grass);
    draw(renderer, *rig, *creature, textures);
    SDL_RenderPresent(renderer);
  }
}
