"""Loads what an encounter file refers to: pictures inside it, and files beside it."""

from pathlib import Path

from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_server.importers.documents import Raw, file_bytes
from counterturn_server.importers.errors import UnusableFile, located
from counterturn_server.importers.pictures import Picture, Use, clean_picture, from_base64


class Attachments:
    """This collects the pictures of one encounter file, and the remarks on the files that it names."""

    def __init__(self, embedded: dict[str, str], folder: Path | None) -> None:
        """An uploaded text has no `folder`, and so can never have a file read."""
        self.pictures: dict[str, Picture] = {}
        self.remarks: list[str] = []
        self.lights: tuple[Light, ...] = ()
        """Those of its `map_file`."""
        self._embedded, self._folder = embedded, folder
        self._digests: dict[tuple[str, Use], str] = {}

    def file(self, name: str) -> bytes:
        if self._folder is None:
            raise UnusableFile("an uploaded encounter cannot refer to other files, and must hold its map and pictures")
        return file_bytes(self._folder / name.replace("\\", "/"))

    def keep(self, picture: Picture) -> str:
        self.pictures[picture.digest] = picture
        return picture.digest

    def picture(self, name: str, use: Use) -> str:
        """The digest of a key of `[pictures]`, or else of a file."""
        if (name, use) not in self._digests:
            with located(f"picture {name[:100]!r}"):
                content = from_base64(self._embedded[name]) if name in self._embedded else self.file(name)
                self._digests[name, use] = self.keep(clean_picture(content, use, saved_as=name))
        return self._digests[name, use]

    def pictured(self, sheet: Raw) -> Raw:
        """The sheet, with its picture's digest in place of the name."""
        name = sheet.get("picture")
        return sheet | {"picture": self.picture(name, "token")} if isinstance(name, str) else sheet
