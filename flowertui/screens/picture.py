"""The whole screen: the table, the bars around it, and any dialog on top."""

from dataclasses import replace

from flowertui.screens.captions import Captions
from flowertui.screens.dialogs import Dialogs
from flowertui.screens.view import NEEDED_SIZE, TableView
from flowertui.session import finding
from flowertui.widgets.art.look import Look
from flowertui.widgets.bars import paint_keys, paint_message, paint_status, wrap
from flowertui.widgets.canvas import Canvas
from flowertui.widgets.dialogs.picker import Picker


def paint_screen(view: TableView, captions: Captions, dialogs: Dialogs) -> Canvas:
    look, dialog = view.dress(), dialogs.current
    if not view.fits:
        return _too_small(look, *view.size)
    if isinstance(dialog, Picker):
        look = replace(look, flower=dialog.colour)
    canvas = Canvas(*view.size, look.felt)
    view.paint(canvas, look, finding.matching(dialogs.sought))
    paint_status(canvas, look, captions.facts(), captions.flags())
    last = canvas.height - 1
    paint_keys(canvas, last, look, dialog.keys if dialog else captions.keys())
    if dialog:
        dialog.paint(canvas, look)
    if message := captions.news() if dialog else captions.message():
        paint_message(canvas, last + 1 - view.footer_rows, look, message)
    return canvas


def _too_small(look: Look, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, look.text)
    need = "Needs {}x{}; this is {}x{}. Your game is safe.".format(*NEEDED_SIZE, width, height)
    for y, line in enumerate(wrap(need, max(1, width))):
        canvas.write(0, y, (line, look.text))
    return canvas
