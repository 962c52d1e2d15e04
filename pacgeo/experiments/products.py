"""Recognising a built site or an export by its contents, since either may have any name."""

import contextlib
import os
import zipfile

PDF_TAIL = 1 << 20  # bytes, within which an export has its metadata


def is_built_site(folder: str) -> bool:
    marks = ("sitemap.xml.gz", "assets/pacgeo/book.js")
    return all(os.path.isfile(os.path.join(folder, mark)) for mark in marks)


def is_export(path: str) -> bool:
    with contextlib.suppress(Exception):  # a damaged file is none of ours
        if path.lower().endswith(".pdf"):
            return _is_our_pdf(path)
        if path.lower().endswith(".epub"):
            return _is_our_epub(path)
    return False


def _is_our_pdf(path: str) -> bool:
    with open(path, "rb") as file:
        file.seek(max(os.path.getsize(path) - PDF_TAIL, 0))
        return b"/Creator (pacgeo)" in file.read()


def _is_our_epub(path: str) -> bool:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        styles = (archive.read(name) for name in names if name.endswith(".css"))
        return "book/package.opf" in names and any(b".pg-" in style for style in styles)
