"""The first paper's disambiguator, on arrays only: kernels, density and EM."""
