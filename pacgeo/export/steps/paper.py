"""The steps that take a page off the screen, in the order that they need."""

from bs4 import Tag

from pacgeo.export.steps import charts, controls, listings, looks, omissions, sheets, still


def put_on_paper(page: Tag) -> list[str]:
    """Make a page do without clicks, scripts and scrolling. Returns what is lost by that."""
    still.drop_site_only(page)
    losses = omissions.drop_hidden(page)
    losses += sheets.apply_sheets(page)  # while the elements are still those that the rules name
    losses += omissions.drop_programs(page)
    losses += charts.picture_charts(page)
    losses += omissions.later_losses(page)
    listings.number_lines(page)
    still.make_still(page)
    controls.write_out(page)
    looks.keep_harmless(page)
    return losses
