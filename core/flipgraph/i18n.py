"""Translation of messages. Private: the application installs a catalogue, a game needs none."""

import gettext

_catalogue = gettext.NullTranslations()


def install(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for extraction where it is defined; `_` translates it where it is shown."""
    return message
