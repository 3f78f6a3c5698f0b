rigwright_module(USES math)
