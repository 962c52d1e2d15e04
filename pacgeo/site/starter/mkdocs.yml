site_name: My book

theme:
  name: material
  language: en # zh for a Chinese book
  features: [navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Light }

plugins:
  - pacgeo:
      # With `true`, a number's card also gives its further digits and the code behind it.
      # Leave it `false` if your code or data holds anything private.
      reveal: false

markdown_extensions:
  - pacgeo.needs_plugin # stops a builder that would skip the plugin, and publish your code
