"""Print a page to a PDF with WebKitGTK. It runs in the system's Python, which has the bindings.

webkit_print.py PAGE_URI PDF_URI PAPER_WIDTH PAPER_HEIGHT LANDSCAPE WINDOW_WIDTH WINDOW_HEIGHT
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

page, pdf, paper_width, paper_height, landscape, window_width, window_height = sys.argv[1:]

setup = Gtk.PageSetup()
lengths = float(paper_width), float(paper_height)
setup.set_paper_size(Gtk.PaperSize.new_custom("paper", "paper", *lengths, Gtk.Unit.MM))
if landscape == "True":
    setup.set_orientation(Gtk.PageOrientation.LANDSCAPE)
settings = Gtk.PrintSettings()
settings.set_printer("Print to File")
settings.set(Gtk.PRINT_SETTINGS_OUTPUT_FILE_FORMAT, "pdf")
settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, pdf)

view = WebKit2.WebView()
operation = WebKit2.PrintOperation(web_view=view, page_setup=setup, print_settings=settings)
operation.connect("finished", Gtk.main_quit)


def print_when_loaded(view, event):
    if event == WebKit2.LoadEvent.FINISHED:
        operation.print_()


view.connect("load-changed", print_when_loaded)
window = Gtk.Window(default_width=int(window_width), default_height=int(window_height), child=view)
window.show_all()
view.load_uri(page)
Gtk.main()
