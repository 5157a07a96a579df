"""A GTK dialog for the system tests. It prints what happens to it, one JSON object a line."""
import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk


def say(**event):
    print(json.dumps(event), flush=True)


title, x, y = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
dialog = Gtk.Dialog(title=title)
grid = Gtk.Grid(margin=16, row_spacing=8, column_spacing=12)
for row, name in enumerate(["Subject", "Note", "Password"]):
    entry = Gtk.Entry(visibility=name != "Password", width_chars=44)
    entry.connect("changed", lambda entry, name=name: say(field=name, text=entry.get_text()))
    label = Gtk.Label(label=name, xalign=0, mnemonic_widget=entry)
    grid.attach(label, 0, row, 1, 1)
    grid.attach(entry, 1, row, 1, 1)
dialog.get_content_area().add(grid)
for name in ["Save", "Delete"]:
    dialog.add_button(name, 1).connect("clicked", lambda _, name=name: say(clicked=name))
dialog.get_action_area().set_margin_bottom(36)
dialog.connect("key-press-event", lambda _, event: event.keyval == 0xFF1B and (say(key="Escape") or True))
dialog.connect("map-event", lambda *_: say(shown=True))
dialog.move(x, y)
dialog.show_all()
Gtk.main()
