"""Unpacking the zip file that an .xlsx, .ods or .docx is."""

import io
import zipfile

from trainer.roster.files.sheet import MAX_PARTS, MAX_UNPACKED_BYTES, MAX_XML_TAGS, MB, too_much
from trainer.text.errors import InputError
from trainer.text.translation import _


def unpack(data: bytes) -> dict[str, bytes]:
    """The file's parts, once they are known to be within the limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(
                _(
                    "This workbook unpacks to over {limit} MB. Keep only the part you need.",
                    limit=MAX_UNPACKED_BYTES // MB,
                )
            )
        if len(members) > MAX_PARTS:
            raise too_much()
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("not a compression that these formats allow")
            # Styles hold no text, and are what openpyxl is slowest at and most often refuses.
            if member.filename != "xl/styles.xml":
                with archive.open(member) as part:
                    # Without a size, read() inflates everything first, whatever size was claimed.
                    parts[member.filename] = part.read(member.file_size)
    if sum(part.count(b"<") for part in parts.values()) > MAX_XML_TAGS:
        raise too_much()
    return parts
