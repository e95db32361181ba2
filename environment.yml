# From the repository's root: micromamba create --file environment.yml
name: fairstress-interp
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - torch==2.13.0
      - --editable .[notebooks]
