rigwright_module(USES formats/zip)
