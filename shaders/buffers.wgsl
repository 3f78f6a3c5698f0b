// What every compute pass is given. Binding 0 is its own parameters. All offsets count 32-bit words.

@group(0) @binding(1) var<storage, read> inputs: array<u32>;
@group(0) @binding(2) var<storage, read> rig: array<u32>;
@group(0) @binding(3) var<storage, read_write> state: array<f32>;

const LANES = 64u;
// A position and a normal.
const VERTEX_WORDS = 6u;

// A dispatch may have fewer lanes than its list has items, and then each lane strides through them.
fn all_lanes(workgroups: vec3u) -> u32 { return workgroups.x * LANES; }

fn input1(at: u32) -> f32 { return bitcast<f32>(inputs[at]); }
fn input2(at: u32) -> vec2f { return vec2f(input1(at), input1(at + 1)); }
fn input3(at: u32) -> vec3f { return vec3f(input2(at), input1(at + 2)); }
fn input4(at: u32) -> vec4f { return vec4f(input3(at), input1(at + 3)); }

fn rig1(at: u32) -> f32 { return bitcast<f32>(rig[at]); }
fn rig2(at: u32) -> vec2f { return vec2f(rig1(at), rig1(at + 1)); }
fn rig3(at: u32) -> vec3f { return vec3f(rig2(at), rig1(at + 2)); }

fn load2(at: u32) -> vec2f { return vec2f(state[at], state[at + 1]); }
fn load3(at: u32) -> vec3f { return vec3f(load2(at), state[at + 2]); }
fn load4(at: u32) -> vec4f { return vec4f(load2(at), load2(at + 2)); }

fn store2(at: u32, value: vec2f) {
  state[at] = value.x;
  state[at + 1] = value.y;
}
fn store3(at: u32, value: vec3f) {
  store2(at, value.xy);
  state[at + 2] = value.z;
}
fn store4(at: u32, value: vec4f) {
  store2(at, value.xy);
  store2(at + 2, value.zw);
}
