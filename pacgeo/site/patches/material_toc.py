"""Material takes a page's first heading for its title, and lists only the headings under that."""

from mkdocs.structure.toc import TableOfContents


def keep_whole(toc: TableOfContents) -> None:
    if toc.items[1:] and toc.items[0].level == 1:
        toc.items[0].children += toc.items[1:]
        del toc.items[1:]
