// Morphing and skinning, a vertex at a time. The twin of `skin_vertex`.

const NONE = 0xffffffffu;

struct Skin {
  count: u32,
  influences: u32,
  // In `rig`: rest vertices; pairs of a joint and a weight; where each vertex's morph deltas start.
  rest: u32,
  weights: u32,
  delta_starts: u32,
  // In `state`. `morphed` is NONE when no morph target has any weight.
  morphed: u32,
  vertices: u32,
  // In `inputs`. A stage of the palette that is left out is NONE.
  morph_weights: u32,
  matrices: u32,
  normal_matrices: u32,
  motions: u32,
}
@group(0) @binding(0) var<uniform> mesh: Skin;

// A delta is its target's number, and what it adds to the position and the normal.
fn morph_vertex(v: u32) {
  var position = rig3(mesh.rest + VERTEX_WORDS * v);
  var normal = rig3(mesh.rest + VERTEX_WORDS * v + 3);
  for (var at = rig[mesh.delta_starts + v]; at < rig[mesh.delta_starts + v + 1]; at += 7) {
    let weight = input1(mesh.morph_weights + rig[at]);
    position += weight * rig3(at + 1);
    normal += weight * rig3(at + 4);
  }
  store3(mesh.morphed + VERTEX_WORDS * v, position);
  store3(mesh.morphed + VERTEX_WORDS * v + 3, normal);
}

@compute @workgroup_size(LANES)
fn morph(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
  for (var v = id.x; v < mesh.count; v += all_lanes(workgroups)) { morph_vertex(v); }
}

fn joint_of(v: u32, k: u32) -> u32 { return rig[mesh.weights + 2 * (v * mesh.influences + k)]; }
fn weight_of(v: u32, k: u32) -> f32 { return rig1(mesh.weights + 2 * (v * mesh.influences + k) + 1); }

fn blend_matrices(matrices: u32, v: u32) -> mat4x3f {
  var sum = mat4x3f();
  for (var k = 0u; k < mesh.influences && weight_of(v, k) > 0; k++) {
    let at = matrices + 12 * joint_of(v, k);
    sum += mat4x3f(input3(at), input3(at + 3), input3(at + 6), input3(at + 9)) * weight_of(v, k);
  }
  return sum;
}

// The real part and the dual. Each motion takes the sign that puts it nearest to the heaviest.
fn blend_motions(v: u32) -> mat2x4f {
  var heaviest = 0u;
  for (var k = 1u; k < mesh.influences; k++) {
    if (weight_of(v, k) > weight_of(v, heaviest)) { heaviest = k; }
  }
  let pivot = input4(mesh.motions + 8 * joint_of(v, heaviest));
  var sum = mat2x4f();
  for (var k = 0u; k < mesh.influences && weight_of(v, k) > 0; k++) {
    let at = mesh.motions + 8 * joint_of(v, k);
    let side = select(1.0, -1.0, dot(input4(at), pivot) < 0);
    sum += mat2x4f(input4(at), input4(at + 4)) * (side * weight_of(v, k));
  }
  let size = length(sum[0]);
  if (size <= 1e-18) { return mat2x4f(vec4f(0, 0, 0, 1), vec4f()); }
  return sum * (1 / size);
}

fn rotate(q: vec4f, v: vec3f) -> vec3f { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

fn skin_vertex(v: u32) {
  var position = rig3(mesh.rest + VERTEX_WORDS * v);
  var normal = rig3(mesh.rest + VERTEX_WORDS * v + 3);
  if (mesh.morphed != NONE) {
    position = load3(mesh.morphed + VERTEX_WORDS * v);
    normal = load3(mesh.morphed + VERTEX_WORDS * v + 3);
  }
  if (mesh.matrices != NONE) {
    var blend = blend_matrices(mesh.matrices, v);
    position = blend * vec4f(position, 1);
    if (mesh.normal_matrices != NONE) { blend = blend_matrices(mesh.normal_matrices, v); }
    normal = blend * vec4f(normal, 0);
  }
  if (mesh.motions != NONE) {
    let motion = blend_motions(v);
    let real = motion[0];
    let dual = motion[1];
    let offset = 2 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    position = rotate(real, position) + offset;
    normal = rotate(real, normal);
  }
  store3(mesh.vertices + VERTEX_WORDS * v, position);
  store3(mesh.vertices + VERTEX_WORDS * v + 3, normal);
}

@compute @workgroup_size(LANES)
fn skin(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
  for (var v = id.x; v < mesh.count; v += all_lanes(workgroups)) { skin_vertex(v); }
}
