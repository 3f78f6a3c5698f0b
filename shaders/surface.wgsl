// The first render pass: textured, lit triangles. The twin of `raster::fill`. Colours are sRGB and
// premultiplied, unless it says otherwise.

@group(0) @binding(5) var<storage, read> order: array<vec2u>;
// 16 bits a channel, with 255 × 255 as one. It is filtered here, because no sampler can clear what
// lies past an edge.
@group(0) @binding(6) var picture: texture_2d<u32>;

const WRAP_CLEAR = 0u;
const WRAP_CLAMP = 1u;
const WRAP_REPEAT = 2u;
const ALPHA_OPAQUE = 1u;
const ALPHA_MASK = 2u;
const TEXEL_ONE = 255.0 * 255.0;
const MIP_BIAS = -0.5;
const FADED_BLACK = 0.68;

struct Corner {
  @builtin(position) @invariant clip: vec4f,
  @location(0) uv: vec2f,
  @location(1) position: vec3f,
  @location(2) @interpolate(perspective, centroid) covered_uv: vec2f,
  @location(3) @interpolate(perspective, centroid) normal: vec3f,
  // Linear and straight.
  @location(4) @interpolate(perspective, centroid) colour: vec4f,
}

fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
  let size = length(v);
  return select(fallback, v / size, size > 1e-18);
}

fn make_corner(position: vec3f, normal: vec3f, uv: vec2f, colour: vec4f) -> Corner {
  let p = in_view(position);
  let depth = select(vec2f(0, 1), vec2f(drawing.near_plane * drawing.depth_gain, -p.z), drawing.solid != 0);
  return Corner(vec4f(p.xy * (2 * drawing.zoom / drawing.size), depth), uv, p, uv,
                unit_or(vec4f(normal, 0) * drawing.view, vec3f()), colour);
}

// The draw is indexed, unless its triangles have been sorted.
@vertex
fn surface_vertex(@builtin(vertex_index) index: u32) -> Corner {
  var v = index;
  if (drawing.order != NONE) { v = art[drawing.indices + 3 * order[drawing.order + index / 3].y + index % 3]; }
  var uv = vec2f();
  if (drawing.textured != 0) { uv = vec4f(art2(drawing.uvs + 2 * v), 0, 1) * drawing.to_texture; }
  var colour = vec4f(1);
  if (drawing.joint_colours != NONE) {
    colour = input4(drawing.joint_colours + 4 * v);
  } else if (drawing.colours != NONE) {
    colour = vec4f(art2(drawing.colours + 4 * v), art2(drawing.colours + 4 * v + 2));
  }
  return make_corner(position_of(v), normal_of(v), uv, colour);
}

// A skeleton's figure comes with each frame: a position, a normal and a colour for each vertex.
@vertex
fn figure_vertex(@builtin(vertex_index) index: u32) -> Corner {
  let at = drawing.vertices + 10 * inputs[drawing.indices + index];
  return make_corner(input4(at).xyz, input4(at + 3).xyz, vec2f(), input4(at + 6));
}

// One triangle over the whole picture, in front of all else.
@vertex
fn cover_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(select(vec2f(-1), vec2f(3), vec2u(index) == vec2u(1, 2)), 1, 1);
}

// Negative where there is nothing.
fn wrapped(i: f32, size: f32, wrap: u32) -> i32 {
  if (wrap == WRAP_CLEAR) { return select(-1, i32(i), i >= 0 && i < size); }
  if (wrap == WRAP_CLAMP) { return i32(clamp(i, 0, size - 1)); }
  let period = select(2 * size, size, wrap == WRAP_REPEAT);
  let phase = i - period * floor((i + 0.5) / period);
  return i32(select(period - 1 - phase, phase, phase < size));
}

fn fetch(place: vec2f, size: vec2f, level: u32) -> vec4f {
  let at = vec2i(wrapped(place.x, size.x, drawing.wrap_u), wrapped(place.y, size.y, drawing.wrap_v));
  return select(vec4f(textureLoad(picture, at, level)) / TEXEL_ONE, vec4f(), any(at < vec2i()));
}

fn snapped(texels: vec2f) -> vec2f { return round(texels * 256) / 256; }

fn bilinear(uv: vec2f, level: u32) -> vec4f {
  let size = vec2f(max(textureDimensions(picture) >> vec2u(level), vec2u(1)));
  let place = snapped(uv * size - 0.5);
  let first = floor(place);
  let share = place - first;
  let top = mix(fetch(first, size, level), fetch(first + vec2f(1, 0), size, level), share.x);
  let bottom = mix(fetch(first + vec2f(0, 1), size, level), fetch(first + 1, size, level), share.x);
  return mix(top, bottom, share.y);
}

fn texel_at(uv: vec2f, right: vec2f, down: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(picture));
  if (drawing.nearest != 0) { return fetch(floor(snapped(uv * size)), size, 0); }
  let longest = max(max(length(right * size), length(down * size)), 1);
  let level = clamp(log2(longest) + MIP_BIAS, 0, f32(textureNumLevels(picture) - 1));
  var sum = vec4f();
  for (var each = floor(level); each <= ceil(level); each += 1) {
    sum += bilinear(uv, u32(each)) * (1 - abs(level - each));
  }
  return sum;
}

fn to_linear(srgb: vec3f) -> vec3f {
  let c = saturate(srgb);
  return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn to_srgb(linear: vec3f) -> vec3f {
  let c = saturate(linear);
  return select(1.055 * pow(c, vec3f(1 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

// The studio of src/raster/lighting.hpp.
fn light_on(normal: vec3f) -> vec3f {
  return mix(vec3f(0.17, 0.16, 0.15), vec3f(0.38, 0.39, 0.42), (normal.y + 1) / 2) +
         vec3f(0.70, 0.67, 0.61) * max(dot(normal, vec3f(-0.48, 0.6, 0.64)), 0) +
         vec3f(0.24, 0.26, 0.30) * max(dot(normal, vec3f(0.8, 0, 0.6)), 0);
}

fn shade(texel: vec4f, factor: vec4f) -> vec4f {
  var opacity = texel.a * select(saturate(factor.a), 1.0, drawing.alpha == ALPHA_OPAQUE);
  // Filtering may leave a solid texel a rounding short of 1.
  if (drawing.alpha == ALPHA_MASK) { opacity = step(drawing.cutoff, opacity * 1.000001); }
  var straight = texel.rgb / max(texel.a, 1 / TEXEL_ONE);
  if (drawing.joint_colours != NONE) {
    straight = vec3f(mix(FADED_BLACK, 1.0, dot(straight, vec3f(0.3, 0.59, 0.11))));
  }
  return vec4f(to_srgb(to_linear(straight) * factor.rgb), 1) * opacity;
}

@fragment
fn surface_fragment(corner: Corner, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let right = dpdxFine(corner.uv);
  let down = dpdyFine(corner.uv);
  let flat_normal = cross(normalize(dpdyFine(corner.position)), normalize(dpdxFine(corner.position)));
  let reversed = front == (drawing.mirrored != 0);

  var colour = vec4f(1);
  if (drawing.textured != 0) {
    colour = texel_at(select(corner.uv, corner.covered_uv, drawing.solid != 0), right, down);
  }
  if (drawing.plain == 0) {
    var factor = corner.colour * drawing.colour;
    if (drawing.lit != 0) {
      let normal = select(corner.normal, -corner.normal, reversed);
      factor *= vec4f(light_on(unit_or(normal, unit_or(flat_normal, vec3f(0, 0, 1)))), 1);
    }
    colour = shade(colour, factor);
  }
  colour *= drawing.tint;
  if (!(colour.a > drawing.least_alpha) || (reversed && drawing.double_sided == 0)) { discard; }
  return colour;
}

@fragment
fn white_fragment() -> @location(0) vec4f { return vec4f(1); }

@fragment
fn clear_fragment() -> @location(0) vec4f { return vec4f(); }
