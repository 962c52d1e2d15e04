site_name: 第二种格式
theme: {name: material, language: zh}
plugins:
  - pacgeo:
      macros: {eps: \varepsilon}
      timeout: 60
nav:
  - 开卷: index.md
  - Start: en/index.md
