site_name: The third format
theme: {name: material, language: en}
plugins: [pacgeo]
