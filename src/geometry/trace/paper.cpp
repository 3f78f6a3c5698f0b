#include "geometry/trace/paper.hpp"

#include "base/parallel.hpp"
#include "geometry/trace/colour.hpp"
#include "geometry/trace/enclose.hpp"
#include "geometry/trace/levels.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright {
namespace {

constexpr int kStudiedSide = 900;
constexpr int kSmallestSheet = 64;

ColourPlanes reduced_planes(const Image& picture, int factor) {
  ColourPlanes planes;
  planes.fill(Grid<float>(picture.width / factor, picture.height / factor));
  const float share = 1.0F / static_cast<float>(factor * factor);
  for (int y = 0; y < planes[0].height * factor; ++y) {
    for (int x = 0; x < planes[0].width; ++x) {
      Vec3 sum;
      for (int i = 0; i < factor; ++i) sum += levels_of(picture[x * factor + i, y]);
      for (std::size_t c = 0; c < 3; ++c) planes[c][x, y / factor] += sum[c] * share;
    }
  }
  return planes;
}

/// The value at a pixel of a grid `factor` times finer.
template <class T>
T enlarged_at(const Grid<T>& grid, int factor, int x, int y) {
  const float u = std::clamp((x + 0.5F) / factor - 0.5F, 0.0F, grid.width - 1.0F);
  const float v = std::clamp((y + 0.5F) / factor - 0.5F, 0.0F, grid.height - 1.0F);
  const int left = static_cast<int>(u), right = std::min(left + 1, grid.width - 1);
  const int top = static_cast<int>(v), bottom = std::min(top + 1, grid.height - 1);
  return lerp(lerp(grid[left, top], grid[right, top], u - left),
              lerp(grid[left, bottom], grid[right, bottom], u - left), v - top);
}

/// Turns sums of colours into means, and fills in where the weights fall short of 1 from a coarser
/// level: pull and push (Gortler and others, 1996).
void spread_colours(Grid<Vec3>& sums, const Grid<float>& weights) {
  Grid<Vec3> coarse((sums.width + 1) / 2, (sums.height + 1) / 2);
  Grid<float> coarse_weights(coarse.width, coarse.height);
  for (int y = 0; y < sums.height; ++y) {
    for (int x = 0; x < sums.width; ++x) {
      coarse[x / 2, y / 2] += sums[x, y] / 3;
      coarse_weights[x / 2, y / 2] += weights[x, y] / 3;
    }
  }
  if (sums.cells.size() > 1) {
    spread_colours(coarse, coarse_weights);
  } else {
    coarse[0, 0] = weights[0, 0] > 0 ? sums[0, 0] / weights[0, 0] : Vec3{255, 255, 255};
  }
  for (int y = 0; y < sums.height; ++y) {
    for (int x = 0; x < sums.width; ++x) {
      const float weight = weights[x, y];
      sums[x, y] = weight >= 1 ? sums[x, y] / weight
                               : sums[x, y] + enlarged_at(coarse, 2, x, y) * (1 - weight);
    }
  }
}

constexpr int kLightCell = 4;
/// Where the blurred figure is under this, a pixel is as opaque as it is dark, up to `kSolidInk`.
constexpr float kRimCover = 0.9F;
constexpr float kSolidInk = 0.4F;

/// The colour of the paper, carried in from round the figure: inside, pale paint could be taken
/// for shade.
Grid<Vec3> light_on(const Paper& paper) {
  const Mask near = grown(paper.figure, 3);
  Grid<Vec3> light(near.width / kLightCell + 1, near.height / kLightCell + 1);
  Grid<float> weights(light.width, light.height);
  constexpr float kShare = 1.0F / (kLightCell * kLightCell);
  for (int y = 0; y < near.height; ++y) {
    for (int x = 0; x < near.width; ++x) {
      if (near[x, y] || !paper.ink.bare[x, y]) continue;
      const Vec3 colour{paper.photo[0][x, y], paper.photo[1][x, y], paper.photo[2][x, y]};
      light[x / kLightCell, y / kLightCell] += colour * kShare;
      weights[x / kLightCell, y / kLightCell] += kShare;
    }
  }
  spread_colours(light, weights);
  return light;
}

Grid<float> soft_mask(const Mask& mask) {
  Grid<float> levels(mask.width, mask.height);
  std::ranges::copy(mask.cells, levels.cells.begin());
  return softened(levels);
}

}  // namespace

std::optional<Paper> study_paper(const Image& picture) {
  Paper paper{.factor = (std::max(picture.width, picture.height) - 1) / kStudiedSide + 1};
  if (std::min(picture.width, picture.height) < kSmallestSheet * paper.factor) return std::nullopt;
  paper.photo = reduced_planes(picture, paper.factor);
  std::optional<PaperInk> ink = find_paper_ink(paper.photo);
  if (!ink) return std::nullopt;
  paper.ink = *std::move(ink);
  paper.figure = enclose_figure(paper.ink.marks);

  // Scenery has marks all over, and leaves no clear ground round any one shape.
  std::size_t bare = 0, stray = 0;
  for (std::size_t i = 0; i < paper.figure.cells.size(); ++i) {
    if (paper.figure.cells[i]) continue;
    bare += paper.ink.bare.cells[i];
    stray += paper.ink.marks.cells[i];
  }
  if (8 * bare < paper.figure.cells.size() || 6 * stray > bare) return std::nullopt;
  return paper;
}

Image lift_drawing(const Image& picture, const Paper& paper, int threads) {
  const Grid<float> cover = softened(soft_mask(paper.figure)), rules = soft_mask(paper.ink.rules);
  const Grid<Vec3> light = light_on(paper);
  const Mask near = grown(paper.figure, 3);
  const int factor = paper.factor;
  Image lifted(picture.width, picture.height);
  const std::vector<PixelRun> runs = find_runs(near);
  parallel_for(runs.size(), threads, [&](std::size_t i) {
    const auto [row, left, right] = runs[i];
    for_each_pixel(
        {left * factor, row * factor, (right - left) * factor, factor}, [&](int x, int y) {
          const float covered = enlarged_at(cover, factor, x, y);
          // The edge is about a pixel and a half of the picture wide, at any size.
          const float alpha = 0.5F + (covered - 0.4F) * 2 * factor;
          if (alpha <= 0) return;
          const Vec3 lit = enlarged_at(light, factor * kLightCell, x, y) + Vec3{1, 1, 1};
          Vec3 colour = hadamard(levels_of(picture[x, y]), {1 / lit.x, 1 / lit.y, 1 / lit.z});
          if (paper.ink.is_ruled)
            colour = lerp(colour, {1, 1, 1}, enlarged_at(rules, factor, x, y));
          // Outside its outline a stroke fades into the paper, which would show as a pale halo.
          const float rim = std::clamp((kRimCover - covered) * 5, 0.0F, 1.0F);
          const float inked =
              std::clamp((1 - std::min({colour.x, colour.y, colour.z})) / kSolidInk, 0.02F, 1.0F);
          const float kept = lerp(1.0F, inked, rim);
          colour = Vec3{1, 1, 1} - (Vec3{1, 1, 1} - colour) / kept;
          lifted[x, y] = with_levels(colour * 255, to_level(std::min(alpha, 1.0F) * kept * 255));
        });
  });
  return lifted;
}

}  // namespace rigwright
