rigwright_module(USES formats/png_writer motion
                 geometry/triangulate geometry/medial geometry/weights)
