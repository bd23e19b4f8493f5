"""The screens of the full-screen interface: the three tables, and the dialogs over them."""
