rigwright_module()
