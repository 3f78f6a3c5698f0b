rigwright_module(USES compile formats/json formats/rig geometry/triangulate geometry/weights
                 autorig layers retarget)
