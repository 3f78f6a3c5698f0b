rigwright_module(USES compile formats/json formats/rig formats/gltf formats/obj formats/bvh
                 formats/psd formats/ora formats/gif
                 formats/png_writer formats/sheet autorig bake edit repaint raster gpu/plan)
