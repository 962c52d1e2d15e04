site_name: 孔乙己与学习的几何
site_description: 一篇小说，七篇随笔；书里的每个数字都由代码算出并核对。
repo_url: !ENV REPO_URL # which the workflow sets

theme:
  name: material
  language: zh
  font: false
  icon:
    logo: material/vector-triangle
  features: [navigation.footer, navigation.sections, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: 换成深色 }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: 换成浅色 }

# The worked examples are modules that pages import.
exclude_docs: /examples/

extra:
  generator: false

# pacgeo calls markdown-exec and mkdocs-jupyter itself, so they need no entry here.
plugins:
  - pacgeo:
      allow_untied: [docs/manual/*]
      reveal: true # the code is public, so cards may quote it
      timeout: 60

markdown_extensions:
  - pacgeo.needs_plugin
  - toc:
      permalink: true
      permalink_title: 本节链接
      toc_depth: 2

nav:
  - 开卷: index.md
  - 小说:
      - story/00-prologue.md
      - story/01-educated.md
      - story/02-internship.md
      - story/03-graduating.md
      - story/04-employed.md
      - story/05-legend.md
      - story/06-epilogue.md
  - 随笔:
      - essays/pac.md
      - essays/vc.md
      - essays/pac-bayes.md
      - essays/double-descent.md
      - essays/scaling.md
      - essays/audit.md
      - essays/certificate.md
  - 附录:
      - lab/headlines.ipynb
      - glossary.md
      - references.md
      - ledger.md
  # The English edition, which its pages show in place of the above.
  - Start: en/index.md
  - The story:
      - en/story/00-prologue.md
      - en/story/01-educated.md
      - en/story/02-internship.md
      - en/story/03-graduating.md
      - en/story/04-employed.md
      - en/story/05-legend.md
      - en/story/06-epilogue.md
  - The essays:
      - en/essays/pac.md
      - en/essays/vc.md
      - en/essays/pac-bayes.md
      - en/essays/double-descent.md
      - en/essays/scaling.md
      - en/essays/audit.md
      - en/essays/certificate.md
  - Appendices:
      - en/lab/headlines.ipynb
      - en/glossary.md
      - en/references.md
      - en/ledger.md
  - Manual:
      - manual/index.md
      - Guides:
          - manual/adopting.md
          - manual/reporting.md
          - manual/reviewing.md
          - manual/publishing.md
      - Reference:
          - manual/writing.md
          - manual/ties.md
          - manual/formulas.md
          - manual/numbering.md
          - manual/notebooks.md
          - manual/experiments.md
          - manual/editions.md
          - manual/commands.md
          - manual/suggestions.md
          - manual/comparing.md
          - manual/reading.md
          - manual/privacy.md
          - manual/exports.md
          - manual/accuracy.md
          - manual/api.md
          - manual/changelog.md
      - About the code:
          - manual/architecture.md
          - manual/performance.md
