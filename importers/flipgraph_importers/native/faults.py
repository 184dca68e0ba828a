"""Why a native file cannot be read. `read_native` adds the file's name and the remedy."""


class Damaged(Exception):
    """The file breaks the format. The message is a translated sentence."""


class Unsupported(Exception):
    """The file is sound, but cannot be shown faithfully. Each argument is a translated sentence."""
