"""Starting a game without typing: the draft, the editor's interface, and the options form."""
