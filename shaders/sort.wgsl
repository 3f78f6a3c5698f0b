// Sorts a see-through surface's triangles from far to near: Batcher's bitonic network, in the form
// where every comparison ascends, so that a count need not be a power of two.

struct Sort {
  // The row of the view matrix that gives z.
  view_z: vec4f,
  count: u32,
  triangles: u32,
  vertices: u32,
  first: u32,
  // Entry `i` is compared with entry `i ^ partner`.
  partner: u32,
}
struct Entry { z: f32, triangle: u32 }

@group(0) @binding(0) var<uniform> sorting: Sort;
@group(0) @binding(4) var<storage, read> art: array<u32>;
@group(0) @binding(5) var<storage, read_write> order: array<Entry>;

fn measure_depth(i: u32) {
  var sum = vec3f();
  for (var k = 0u; k < 3; k++) {
    sum += load3(sorting.vertices + VERTEX_WORDS * art[sorting.triangles + 3 * i + k]);
  }
  order[sorting.first + i] = Entry(dot(sorting.view_z.xyz, sum), i);
}

@compute @workgroup_size(LANES)
fn measure_depths(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
  for (var i = id.x; i < sorting.count; i += all_lanes(workgroups)) { measure_depth(i); }
}

fn order_pair(i: u32) {
  let other = i ^ sorting.partner;
  if (other < i || other >= sorting.count) { return; }
  let a = order[sorting.first + i];
  let b = order[sorting.first + other];
  if (b.z < a.z || (b.z == a.z && b.triangle < a.triangle)) {
    order[sorting.first + i] = b;
    order[sorting.first + other] = a;
  }
}

@compute @workgroup_size(LANES)
fn sort_step(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
  for (var i = id.x; i < sorting.count; i += all_lanes(workgroups)) { order_pair(i); }
}
