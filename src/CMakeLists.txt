# Each folder may use only those before it.
set(folders
  math base
  kernels/lanes
  kernels/pose kernels/clip kernels/expr kernels/ik kernels/skin kernels/points kernels/soft
  runtime document compile
  formats/json formats/zip formats/png_writer formats/image formats/gif formats/rig
  formats/gltf formats/meshopt formats/obj formats/bvh formats/layers formats/psd formats/ora
  player
  formats/sheet formats/video
  geometry/trace geometry/triangulate geometry/medial geometry/weights
  motion autorig layers retarget bake edit repaint
  raster gpu/plan gpu/native
  pipeline studio server wasm)

foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
