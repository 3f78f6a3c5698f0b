// A 2D rig as one mesh with one texture, so that a whole crowd of it is a single draw.
#pragma once

#include <SDL3/SDL.h>

#include <algorithm>
#include <rigwright/rigwright.hpp>
#include <utility>
#include <vector>

struct Vertex {
  float rest[3], uv[2];
  uint32_t joints[4];
  float weights[4];
};

struct Figure {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  uint32_t joints = 0;
  /// The pictures side by side, premultiplied.
  SDL_Texture* atlas = nullptr;
};

/// The meshes keep the order of `draws`, so a clip that reorders or hides them is not followed.
/// It has no atlas if a picture is not a PNG: a JPEG takes SDL_image.
inline Figure make_figure(SDL_Renderer* renderer, const rw::Rig& rig,
                          std::span<const rw_draw> draws) {
  constexpr int kGap = 16;
  const rw_rig_info info = rig.info();
  std::vector<SDL_Rect> places;
  int width = kGap, height = kGap;
  for (uint32_t i = 0; i < info.pictures; ++i) {
    const int w = rig.picture(i)->width, h = rig.picture(i)->height;
    places.push_back({width, kGap, w, h});
    width += w + kGap;
    height = std::max(height, h + 2 * kGap);
  }
  SDL_Surface* atlas = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGBA32);
  for (uint32_t i = 0; i < info.pictures; ++i) {
    const rw_picture_info file = *rig.picture(i);
    SDL_Surface* picture = SDL_LoadPNG_IO(SDL_IOFromConstMem(file.bytes, file.size), true);
    if (!picture) return SDL_DestroySurface(atlas), Figure{};
    SDL_SetSurfaceBlendMode(picture, SDL_BLENDMODE_NONE);
    SDL_BlitSurface(picture, nullptr, atlas, &places[i]);
    SDL_DestroySurface(picture);
  }
  SDL_PremultiplySurfaceAlpha(atlas, false);
  // The crowd is drawn small, and SDL's textures have no mipmaps.
  for (int halving = 0; halving < 2; ++halving) {
    SDL_Surface* half = SDL_ScaleSurface(atlas, atlas->w / 2, atlas->h / 2, SDL_SCALEMODE_LINEAR);
    SDL_DestroySurface(std::exchange(atlas, half));
  }
  Figure figure{std::vector<Vertex>(info.vertices),
                {},
                info.joints,
                SDL_CreateTextureFromSurface(renderer, atlas)};
  SDL_DestroySurface(atlas);
  SDL_SetTextureBlendMode(figure.atlas, SDL_BLENDMODE_BLEND_PREMULTIPLIED);

  for (const rw_draw& draw : draws) {
    const rw_mesh_info mesh = *rig.mesh(draw.mesh);
    if (mesh.picture < 0 || mesh.uvs == nullptr) continue;
    const SDL_Rect place = places[mesh.picture];
    for (uint32_t v = 0; v < mesh.vertex_count; ++v) {
      Vertex& vertex = figure.vertices[mesh.first_vertex + v];
      std::copy_n(mesh.rest_positions + 3 * v, 3, vertex.rest);
      std::copy_n(mesh.joints + 4 * v, 4, vertex.joints);
      std::copy_n(mesh.weights + 4 * v, 4, vertex.weights);
      vertex.uv[0] = (place.x + mesh.uvs[2 * v] * place.w) / width;
      vertex.uv[1] = (place.y + mesh.uvs[2 * v + 1] * place.h) / height;
    }
    for (const uint32_t index : std::span(mesh.indices, mesh.index_count)) {
      figure.indices.push_back(mesh.first_vertex + index);
    }
  }
  return figure;
}
