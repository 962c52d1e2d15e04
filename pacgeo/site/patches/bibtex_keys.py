"""mkdocs-bibtex drops a citation whose key it lacks, with no more than a warning."""

from mkdocs.config.defaults import MkDocsConfig

NAME = "bibtex"


def unknown_in(text: str, config: MkDocsConfig) -> list[str]:
    """The keys that the plugin would read in `text`, and would not find."""
    from mkdocs_bibtex.citation import CitationBlock  # which only such a book has

    known = vars(config.plugins[NAME])["registry"].bib_data.entries
    citations = (each for block in CitationBlock.from_markdown(text) for each in block.citations)
    return [each.key for each in citations if each.key not in known]
