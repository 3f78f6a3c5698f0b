// Generated from the registry in src/edit. Run the tests with RIGWRIGHT_UPDATE_DOCS=1 to rewrite it.

export type NodeKind = 'group' | 'bone' | 'point' | 'switch' | 'picture' | 'mesh' | 'ik' | 'collider';
export type PropertyName = 'offset' | 'rotate' | 'orientation' | 'scale' | 'shear' | 'opacity' | 'tint' | 'visible' | 'order' | 'choice' | 'weight' | 'morph';

/** A line of a script. docs/commands.md says what each means. */
export type Command =
  | { do: 'add'; kind: 'group' | 'bone' | 'point' | 'switch' | 'picture' | 'mesh' | 'ik' | 'collider'; name: string; parent?: string; offset?: ReadonlyArray<number>; rotate?: number; orientation?: number | ReadonlyArray<number>; scale?: number | ReadonlyArray<number>; shear?: ReadonlyArray<number>; opacity?: number; tint?: ReadonlyArray<number>; visible?: boolean; order?: number; fixed?: boolean; file?: string; material?: unknown; pivot?: ReadonlyArray<number>; settings?: unknown }
  | { do: 'reparent'; node: string; parent?: string }
  | { do: 'reorder'; node: string; before?: string }
  | { do: 'rename'; node: string; name: string }
  | { do: 'duplicate'; node: string; name?: string }
  | { do: 'remove'; node: string; keep_children?: boolean }
  | { do: 'set'; property: string; value?: unknown; expression?: string }
  | { do: 'set_space'; space: '2d' | '3d' }
  | { do: 'picture'; picture?: unknown; file?: string; name?: string }
  | { do: 'remove_picture'; picture: unknown }
  | { do: 'material'; material?: unknown; settings: unknown }
  | { do: 'remove_material'; material: unknown }
  | { do: 'mark_layer'; layer: string; as: 'rigid' | 'bending' | 'soft' | 'ignored' }
  | { do: 'key'; clip: string; property: string; time: number; value?: unknown; curve?: 'step' | 'linear' | 'bezier' | 'cubic'; ease?: ReadonlyArray<number>; in?: number | ReadonlyArray<number>; out?: number | ReadonlyArray<number> }
  | { do: 'move_key'; clip: string; property: string; time: number; to: number }
  | { do: 'remove_key'; clip: string; property: string; time?: number }
  | { do: 'clip'; clip: string; copy?: string; speed?: number; loop?: boolean; length?: number; ground_speed?: number; name?: string; index?: number }
  | { do: 'remove_clip'; clip: string }
  | { do: 'event'; clip: string; name: string; time: number }
  | { do: 'remove_event'; clip: string; name: string; time?: number }
  | { do: 'retarget'; file: string; clip?: unknown; name?: string; view?: 'auto' | 'front' | 'left' | 'right'; in_place?: boolean; loop?: boolean; from?: number; to?: number; map?: ReadonlyArray<{ joint: 'left_upper_arm' | 'left_forearm' | 'left_hand' | 'right_upper_arm' | 'right_forearm' | 'right_hand' | 'left_thigh' | 'left_shin' | 'left_foot' | 'right_thigh' | 'right_shin' | 'right_foot' | 'hips' | 'head'; motion?: string; character?: string }> }
  | { do: 'creature'; plan?: 'other' | 'biped' | 'quadruped' | 'bird' | 'fish' | 'serpent' | 'radial' | 'plant'; facing?: 'front' | 'left' | 'right' }
  | { do: 'cut_limb'; limb: string; outline: ReadonlyArray<ReadonlyArray<number>> }
  | { do: 'motion'; motion?: 'idle' | 'walk' | 'run' | 'jump' | 'fly' | 'swim' | 'slither' | 'crawl' | 'sway' | 'wave' | 'attack' | 'hit' | 'die'; clip?: string; speed?: number; stride?: number; energy?: number; sideways?: boolean; replace?: boolean }
  | { do: 'add_vertex'; mesh: string; at: ReadonlyArray<number>; primitive?: number }
  | { do: 'move_vertex'; mesh: string; vertex: number; to: ReadonlyArray<number>; primitive?: number }
  | { do: 'remove_vertex'; mesh: string; vertex: number; primitive?: number }
  | { do: 'add_triangle'; mesh: string; corners: ReadonlyArray<number>; primitive?: number }
  | { do: 'remove_triangle'; mesh: string; corners: ReadonlyArray<number>; primitive?: number }
  | { do: 'remove_morph'; mesh: string; index: number }
  | { do: 'set_weights'; mesh: string; vertices?: ReadonlyArray<number>; joints: ReadonlyArray<string>; weights?: ReadonlyArray<number>; primitive?: number }
  | { do: 'unbind'; mesh: string; joint?: string }
  | { do: 'move_joint'; node: string; to: ReadonlyArray<number>; solve?: boolean }
  | { do: 'solve_weights'; mesh: string; bones?: ReadonlyArray<string> }
  | { do: 'smooth_weights'; mesh: string; steps?: number; strength?: number }
  | { do: 'normalise_weights'; mesh: string; least?: number }
  | { do: 'mirror_weights'; mesh: string; from?: '+x' | '-x' | '+y' | '-y' | '+z' | '-z'; at?: number }
  | { do: 'limit_weights'; mesh: string; influences?: number }
  | { do: 'add_joint'; name: string; at: ReadonlyArray<number>; parent?: string; before?: string; solve?: boolean }
  | { do: 'remove_joint'; node: string; solve?: boolean }
  | { do: 'paint_weights'; mesh: string; joint?: string; locked?: ReadonlyArray<string>; at?: ReadonlyArray<ReadonlyArray<number>>; radius?: number; vertices?: ReadonlyArray<number>; amounts?: ReadonlyArray<number>; mode?: 'add' | 'subtract' | 'smooth'; strength?: number; clip?: string; time?: number }
  | { do: 'paint_softness'; mesh: string; at?: ReadonlyArray<ReadonlyArray<number>>; radius?: number; vertices?: ReadonlyArray<number>; amounts?: ReadonlyArray<number>; mode?: 'add' | 'subtract' | 'smooth'; strength?: number; clip?: string; time?: number }
  | { do: 'trace'; node: string }
  | { do: 'correct_cut_out'; mesh: string; mode: 'keep' | 'remove'; path: ReadonlyArray<ReadonlyArray<number>>; radius: number; tolerance?: number }
  | { do: 'transform'; node: string; to?: ReadonlyArray<number>; turn?: number; axis?: ReadonlyArray<number>; scale?: number | ReadonlyArray<number>; clip?: string; time?: number }
  | { do: 'reach'; tip: string; to: ReadonlyArray<number>; bones?: number; clip?: string; time?: number }
  | { do: 'pose'; values: ReadonlyArray<{ property: string; value: unknown }>; clip?: string; time?: number }
  | { do: 'bone_tool'; points: ReadonlyArray<string>; from: ReadonlyArray<number>; to: ReadonlyArray<number>; parent?: string }
  | { do: 'range'; from: string; to: string; distance?: ReadonlyArray<number>; angle?: ReadonlyArray<number> }
  | { do: 'remove_range'; from: string; to: string }
  | { do: 'drag'; point: string; to: ReadonlyArray<number> }
  | { do: 'attach'; node: string; from: string; to?: string; stretch?: boolean }
  | { do: 'detach'; node: string }
  | { do: 'ik'; name: string; root: string; tip: string; target: string; pole?: string; solver?: 'auto' | 'two_bone' | 'aim' | 'fabrik' | 'ccd' | 'transpose' | 'pseudoinverse' | 'damped'; orient?: boolean; cushion?: number; stretch?: number; weight?: number }
  | { do: 'limit'; bone: string; hinge?: ReadonlyArray<number>; angle?: ReadonlyArray<number>; swing?: number; twist?: ReadonlyArray<number>; axis?: ReadonlyArray<number> }
  | { do: 'bake_ik'; clip: string; fps?: number }
  | { do: 'add_mesh'; name: string; shape?: 'rectangle' | 'disc' | 'ring' | 'outline'; size?: ReadonlyArray<number>; hole?: number; outline?: ReadonlyArray<ReadonlyArray<number>>; holes?: ReadonlyArray<ReadonlyArray<ReadonlyArray<number>>>; parent?: string; offset?: ReadonlyArray<number>; spacing?: number; soft?: boolean }
  | { do: 'pin'; mesh: string; to: string; radius?: number; vertices?: ReadonlyArray<number> }
  | { do: 'unpin'; mesh: string; from?: string; vertices?: ReadonlyArray<number> }
  | { do: 'set_softness'; mesh: string; value: number; vertices?: ReadonlyArray<number>; near?: string; radius?: number }
  | { do: 'spring'; root: string; settings?: { frequency?: number; damping?: number; gravity?: ReadonlyArray<number>; angle?: number; radius?: number; tip?: ReadonlyArray<number>; colliders?: ReadonlyArray<string> } }
  | { do: 'add_collider'; name: string; parent?: string; offset?: ReadonlyArray<number>; shape?: 'sphere' | 'capsule' | 'ground'; radius?: number; tip?: ReadonlyArray<number>; friction?: number };
