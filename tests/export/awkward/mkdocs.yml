site_name: 'Q&A: <b> "tags" & 中文 \ </style>'
site_description: About <i> & more
site_author: A. N. O'Nymous
site_url: https://example.org/book/
theme: {name: material}
plugins:
  - pacgeo: {allow_untied: ["*"], reveal: true, timeout: 120}
markdown_extensions: [def_list, abbr, pymdownx.tasklist, pymdownx.keys, pymdownx.mark]
nav:
  - index.md
  - Maths & <more>:
      - Deeper:
          - 第一 章.md
      - wide.md
      - index.md
  - ledger.md
  - Raw: raw.md
  - Empty:
      - aside.md
  - lab.ipynb
  - Elsewhere: https://example.org/
