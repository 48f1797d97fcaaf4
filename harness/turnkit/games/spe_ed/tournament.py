"""Tables of two to six, ranked as the jury mainly did: by games won."""

from turnkit.arena.formats import Tables

FORMATS = (Tables,)
