# The tools that build and check gazegrid beyond Go: micromamba create --file environment.yml
name: gazegrid
channels:
  - conda-forge
dependencies:
  - python=3.12
  # What the package uses
  - numpy
  - pandas
  - xarray
  - tqdm
  # Rasters and regions
  - rioxarray
  - rasterio
  - dask-core
  - distributed
  - zarr
  - matplotlib-base
  # LAZ
  - laspy
  - lazrs-python
  # Building and checking
  - hatchling
  - pip
  - python-build
  - pytest
  - ruff=0.16
  - mypy=1.20
  - pandas-stubs
  # Peers and references
  - embree=4
  - gdal
  - sqlite>=3.45  # an older one lacks symbols that GDAL needs
  - scipy
