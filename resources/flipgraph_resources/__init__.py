"""Icons, theme, translations, the demo and the players for other engines. Private."""
