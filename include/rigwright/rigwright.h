/* Rigwright's runtime: loads rigs, and plays them. C99, and callable from C++.
 *
 * A rig is a character's data, which never changes. An instance is one character on the screen.
 * Both are handles: one that is zero, or was destroyed, is an error and never a crash.
 *
 * A call that fails changes nothing. Nodes and clips are known by name; text is UTF-8.
 * Space is right-handed with y up, matrices are 4x4 and column-major, and angles are degrees.
 *
 * Threads may share a rig, and may each work on instances of their own. No handle may be destroyed
 * while another thread uses it. */
#ifndef RIGWRIGHT_RIGWRIGHT_H
#define RIGWRIGHT_RIGWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define RW_API __attribute__((visibility("default")))
#else
#define RW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_status {
  RW_OK = 0,
  RW_BAD_HANDLE = 1,   /* zero, destroyed, or of another kind */
  RW_BAD_ARGUMENT = 2, /* null, out of range, or not finite */
  RW_NOT_FOUND = 3,    /* no clip, node or property has that name */
  RW_BAD_FILE = 4,     /* unreadable, damaged, or from a newer Rigwright */
  RW_NO_MEMORY = 5
} rw_status;

/* As "1.2.3". */
RW_API const char* rw_version(void);

/* Says what went wrong in this thread's last failed call. It lasts until the next that fails. */
RW_API const char* rw_last_error(void);

/* ---- Rigs ---- */

typedef struct rw_rig {
  uint32_t id;
} rw_rig;

typedef struct rw_file {
  const char* name;
  const void* bytes;
  size_t size;
} rw_file;

/* Opens a .rigz, or a .rig with its .assets folder beside it. */
RW_API rw_status rw_rig_open(const char* path, rw_rig* rig);

/* The same from memory, which may be freed afterwards. The first file is the .rigz or the .rig;
 * the others are those of a .rig's assets folder. */
RW_API rw_status rw_rig_load(const rw_file* files, size_t count, rw_rig* rig);

/* Its instances play on. */
RW_API rw_status rw_rig_destroy(rw_rig rig);

typedef struct rw_rig_info {
  uint32_t clips, nodes, meshes, pictures;
  /* A 2D rig: draw it in the order given, without a depth test. */
  bool flat;
  /* It was drawn facing left, so `rw_set_facing` mirrors it to face right. */
  bool faces_left;
  /* The bounds of what shows at rest. A 2D rig's origin is its `root`, on the ground. */
  float low[3], high[3];
  /* What each instance writes to a crowd's buffer: the vertices of all meshes, or their joints. */
  uint32_t vertices, joints;
  /* In place of `vertices`, for a step with `source_order`. */
  uint32_t source_vertices;
} rw_rig_info;

typedef struct rw_clip_info {
  const char* name;
  float duration;
  /* How fast to move the character, the way that it faces, so that its feet do not slide. */
  float ground_speed;
  bool loop;
} rw_clip_info;

typedef struct rw_node_info {
  const char* name;
  /* "group", "bone", "point", "switch", "picture", "mesh", "ik" or "collider". */
  const char* kind;
  /* Its index, or -1. */
  int32_t parent;
} rw_node_info;

typedef enum rw_blend_mode {
  RW_BLEND_NORMAL = 0,
  RW_BLEND_MULTIPLY = 1,
  RW_BLEND_SCREEN = 2,
  RW_BLEND_ADD = 3
} rw_blend_mode;

typedef enum rw_alpha_mode {
  RW_ALPHA_BLEND = 0,
  RW_ALPHA_OPAQUE = 1, /* its alpha is to be ignored */
  RW_ALPHA_MASK = 2    /* opaque where its alpha reaches `cutoff`, and clear elsewhere */
} rw_alpha_mode;

typedef enum rw_wrap { RW_WRAP_CLAMP = 0, RW_WRAP_REPEAT = 1, RW_WRAP_MIRROR = 2 } rw_wrap;

/* Triangles that share a material. Some vertices are padding, which no triangle uses. */
typedef struct rw_mesh_info {
  uint32_t node;
  /* Its part of the arrays of an `rw_frame`. Indices count from `first_vertex`. */
  uint32_t first_vertex, vertex_count;
  uint32_t index_count;
  const uint32_t* indices;
  /* Two for each vertex, from (0, 0) at the picture's top left to (1, 1). May be null. */
  const float* uvs;
  /* Linear red, green, blue and alpha for each vertex. May be null. */
  const float* colours;
  /* Its index, or -1. */
  int32_t picture;
  /* Multiplies the picture: linear red, green, blue and alpha. White for 2D art. */
  float colour[4];
  rw_blend_mode blend;
  rw_alpha_mode alpha;
  float cutoff;
  /* What lies past the picture's edges, along u and along v. */
  rw_wrap wrap[2];
  /* Pixel art: sample it without smoothing. */
  bool nearest;
  bool lit;
  /* Its back faces are to be drawn too. */
  bool double_sided;

  /* The rest is for a vertex shader that blends the matrices of `RW_OUTPUT_MATRICES`. Whether that
   * gives the positions of a step: not if the mesh is soft, has morph targets, is skinned by dual
   * quaternions, or has a vertex with more than four weights. */
  bool skins_exactly;
  /* Three for each vertex. The normals may be null. */
  const float* rest_positions;
  const float* rest_normals;
  /* Four for each vertex, the heaviest first: which of the instance's matrices, and its share. */
  const uint32_t* joints;
  const float* weights;

  /* Its vertices in the rig's file, which a step with `source_order` writes. */
  uint32_t source_vertex_count;
} rw_mesh_info;

/* A PNG or JPEG file, for the game's own decoder. Its alpha is not premultiplied. */
typedef struct rw_picture_info {
  const char* name;
  uint32_t width, height;
  const void* bytes;
  size_t size;
} rw_picture_info;

/* What these point to lasts as long as the rig or any of its instances. */
RW_API rw_status rw_rig_get_info(rw_rig rig, rw_rig_info* info);
RW_API rw_status rw_rig_get_clip(rw_rig rig, uint32_t index, rw_clip_info* info);
RW_API rw_status rw_rig_get_node(rw_rig rig, uint32_t index, rw_node_info* info);
RW_API rw_status rw_rig_get_mesh(rw_rig rig, uint32_t index, rw_mesh_info* info);
RW_API rw_status rw_rig_get_picture(rw_rig rig, uint32_t index, rw_picture_info* info);

/* ---- Instances ---- */

typedef struct rw_instance {
  uint32_t id;
} rw_instance;

/* Flags of `rw_instance_create`. */
#define RW_NO_PHYSICS 1U

/* It stands at the origin, at rest. */
RW_API rw_status rw_instance_create(rw_rig rig, uint32_t flags, rw_instance* instance);
RW_API rw_status rw_instance_destroy(rw_instance instance);

/* Moves each on by `seconds`, or by 0.25 if that is less, and works out its frame. All that was set
 * since its last step takes effect. None may be listed twice. */
RW_API rw_status rw_step(const rw_instance* instances, size_t count, float seconds);

/* ---- Crowds ---- */

/* Threads that sleep between steps. Calls that share them take turns. */
typedef struct rw_workers {
  uint32_t id;
} rw_workers;

/* `threads` counts the one that steps, and is 256 at most. 0 means one for each core. */
RW_API rw_status rw_workers_create(uint32_t threads, rw_workers* workers);
RW_API rw_status rw_workers_destroy(rw_workers workers);

/* What each instance writes to a crowd's buffer. Each is also the floats of one vertex or joint. */
#define RW_OUTPUT_FRAMES 0U /* nothing: it keeps its vertices in its own frame */
#define RW_OUTPUT_XY 2U
#define RW_OUTPUT_XYZ 3U
#define RW_OUTPUT_XYZ_NORMAL 6U
/* For skinning on a GPU: four columns of three, from a mesh's rest pose to the game's world. No
 * vertex is skinned and no soft mesh simulated. An instance that has one starts settled again at
 * its next step of another kind. */
#define RW_OUTPUT_MATRICES 12U

/* All zeros are the defaults, as is a null pointer. */
typedef struct rw_crowd_options {
  /* Zero for the calling thread alone. */
  rw_workers workers;
  uint32_t output;
  /* Takes each instance's `vertices` or `joints` (see `rw_rig_info`), in the order of the
   * instances, which must be of one rig. It is never read, so it may be a GPU's mapped memory. */
  float* buffer;
  /* How many floats there is room for. */
  size_t room;
  /* Writes each mesh's vertices in the order of the rig's file, without padding, for a game that
   * has its own indices and texture coordinates. Those of `rw_mesh_info` do not fit that order. */
  bool source_order;
} rw_crowd_options;

/* `rw_step`, across threads and into the game's buffer. Results are those of stepping each alone,
 * to the last bit, on any number of threads. List instances of one rig next to each other: their
 * soft meshes then share SIMD registers. */
RW_API rw_status rw_step_crowd(const rw_instance* instances, size_t count, float seconds,
                               const rw_crowd_options* options);

/* ---- Clips ---- */

/* Flags of `rw_play_options`. Without the first two, a clip loops if it is marked so. */
#define RW_PLAY_ONCE 1U
#define RW_PLAY_LOOP 2U
/* Adds its difference from the rest pose, or from its own first frame, to the layers below. */
#define RW_PLAY_ADDITIVE 4U
#define RW_PLAY_ADDITIVE_FROM_START 8U

/* All zeros are the defaults, as is a null pointer. */
typedef struct rw_play_options {
  /* 0 to 7. A higher layer applies over lower ones, and changes only what its clip keys. */
  uint32_t layer;
  /* Seconds over which it takes over from what the layer was showing. */
  float fade;
  /* Seconds into the clip. */
  float start;
  uint32_t flags;
} rw_play_options;

RW_API rw_status rw_play(rw_instance instance, const char* clip, const rw_play_options* options);

/* Sets up to 8 clips along one value, such as speed, and blends the two on either side of `value`
 * in step with each other. */
RW_API rw_status rw_play_blend(rw_instance instance, const char* const* clips,
                               const float* positions, size_t count, float value,
                               const rw_play_options* options);

/* These two change what the layer is playing, with no jump. A negative speed plays backwards,
 * so give a clip that does not loop a `start` at its duration. */
RW_API rw_status rw_set_blend_value(rw_instance instance, uint32_t layer, float value);
RW_API rw_status rw_set_speed(rw_instance instance, uint32_t layer, float speed);

RW_API rw_status rw_stop(rw_instance instance, uint32_t layer, float fade);

/* Weights, here and in a mask, are clamped to between 0 and 1. */
RW_API rw_status rw_set_layer_weight(rw_instance instance, uint32_t layer, float weight,
                                     float fade);

/* Scales a layer's weight on a node and all below it. The first call leaves all other nodes at 0.
 * A null node removes the mask. */
RW_API rw_status rw_set_layer_mask(rw_instance instance, uint32_t layer, const char* node,
                                   float weight);

/* Flags of `rw_set_root_motion`: travel along y, and turning about y, are taken out too. */
#define RW_ROOT_RISE 1U
#define RW_ROOT_TURN 2U

/* Keeps a node on the spot, and reports its travel in each frame. A null node ends that. */
RW_API rw_status rw_set_root_motion(rw_instance instance, const char* node, uint32_t flags);

/* ---- Control ---- */

/* Where it stands by the end of the next step. Soft parts feel the move. */
RW_API rw_status rw_set_position(rw_instance instance, float x, float y, float z);
RW_API rw_status rw_set_transform(rw_instance instance, const float matrix[16]);

/* Makes the move that was just set one that soft parts do not feel. */
RW_API rw_status rw_teleport(rw_instance instance);

/* Turns a 2D character to the left (negative) or the right (positive), or as it was drawn (0), by
 * mirroring it about its root. One drawn from the front counts as facing right. */
RW_API rw_status rw_set_facing(rw_instance instance, int direction);

/* Holds a node, such as an IK target or a control point, at a place in the game's world. A null
 * position gives it back to the clips. If a clip moves the node's parent, it is off by as much as
 * that parent moves in one step. */
RW_API rw_status rw_move(rw_instance instance, const char* node, const float position[3]);

/* Shows one child of a switch. A null child gives it back to the clips. */
RW_API rw_status rw_set_switch(rw_instance instance, const char* node, const char* child);

/* Sets a property over any clip: "offset", "rotate", "orientation", "scale", "shear", "opacity",
 * "tint", "visible", "order", an IK node's "weight", or a mesh's "morph" weights. It sets the first
 * `count` of its numbers, and gives the others back to the clips. An orientation is a quaternion,
 * x y z w, which is normalised. It takes all four or none. */
RW_API rw_status rw_set_property(rw_instance instance, const char* node, const char* property,
                                 const float* values, size_t count);

/* Multiplies the colour of the whole character: sRGB and opacity, from 0 to 1. */
RW_API rw_status rw_set_tint(rw_instance instance, float red, float green, float blue, float alpha);

/* ---- Results ---- */

typedef struct rw_draw {
  uint32_t mesh;
  /* Multiplies the mesh's colour: sRGB and opacity. */
  float tint[4];
  /* Its front faces run clockwise. */
  bool mirrored;
} rw_draw;

typedef enum rw_event_kind {
  RW_EVENT_NAMED = 0,  /* one that the clip names */
  RW_EVENT_LOOPED = 1, /* a looping clip finished a pass */
  RW_EVENT_ENDED = 2   /* any other reached its end, and holds there */
} rw_event_kind;

typedef struct rw_event {
  rw_event_kind kind;
  uint32_t layer;
  const char* clip;
  /* Empty unless it is an `RW_EVENT_NAMED`. */
  const char* name;
} rw_event;

/* What the last step gave, in the game's world. What it points to lasts until the instance is next
 * stepped, or destroyed. */
typedef struct rw_frame {
  /* The vertices of all meshes, an array to an axis. None if a crowd's buffer took them. */
  uint32_t vertex_count;
  const float* positions[3];
  /* Not of unit length. Null if the rig has none. */
  const float* normals[3];
  /* The meshes that show, from back to front. */
  uint32_t draw_count;
  const rw_draw* draws;
  /* Those that the step passed, in order of time; the first 256 at most. */
  uint32_t event_count;
  const rw_event* events;
  /* The step's travel: multiply the character's transform by it, on the right. */
  float root_motion[16];
} rw_frame;

RW_API rw_status rw_get_frame(rw_instance instance, rw_frame* frame);

/* Writes a mesh's vertices one after another, as 2 or 3 `dimensions`. `count` is how many floats
 * there is room for. */
RW_API rw_status rw_copy_positions(rw_instance instance, uint32_t mesh, uint32_t dimensions,
                                   float* positions, size_t count);

RW_API rw_status rw_get_transform(rw_instance instance, const char* node, float matrix[16]);

#ifdef __cplusplus
}
#endif

#endif
