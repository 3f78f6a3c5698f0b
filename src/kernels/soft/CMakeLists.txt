rigwright_module(USES base kernels/lanes LIBRARIES hwy::hwy)
