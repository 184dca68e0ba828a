"""What all areas of a window share. Areas talk to this, never to each other."""
