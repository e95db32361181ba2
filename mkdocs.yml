site_name: fairstress-interp

theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            show_source: false
            show_root_heading: true
            show_root_full_path: false
            heading_level: 3
            members_order: source
            filters: ["!^_"]

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - How to:
      - The study: how-to/study.md
      - Data: how-to/data.md
      - Running a model: how-to/running.md
      - Your own model: how-to/models.md
      - Hosted models: how-to/hosted.md
      - Scaling out: how-to/scaling.md
      - Scoring: how-to/scoring.md
      - Probes: how-to/probes.md
      - Tracing: how-to/tracing.md
      - Your own steering vector: how-to/vectors.md
      - Interventions: how-to/interventions.md
      - The contest: how-to/contest.md
      - Other analyses: how-to/analyses.md
  - Findings:
      - Results: results.md
      - The paper's claims: claims.md
      - The edit granite-even: granite-even.md
      - The edit granite-steady: granite-steady.md
  - Reference:
      - Glossary: glossary.md
      - The bank: bank.md
      - Metrics: metrics.md
      - Stored formats: formats.md
      - Architecture: architecture.md
      - API: api.md
