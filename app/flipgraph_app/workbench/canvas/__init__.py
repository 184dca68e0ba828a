"""The node canvas, the only user of NodeGraphQt."""
