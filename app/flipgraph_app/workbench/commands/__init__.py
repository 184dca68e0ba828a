"""What menus, buttons and keys do: ask what must be asked, then make one edit."""
