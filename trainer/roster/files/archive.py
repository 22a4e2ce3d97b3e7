"""Unpacking the zip file that an .xlsx, .ods or .docx is."""

import io
import zipfile

from trainer.roster.files.sheet import MAX_PARTS, MAX_UNPACKED_BYTES, MAX_XML_TAGS, MB, too_much
from trainer.text.errors import InputError
from trainer.text.translation import _


def unpack(data: bytes) -> dict[str, bytes]:
    """The file's parts by name, once they are known to be within the limits."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_claimed_size(archive.infolist())
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("not a compression that these formats allow")
            # Styles hold no text, and are what openpyxl is slowest at and most often refuses.
            if member.filename == "xl/styles.xml":
                continue
            with archive.open(member) as part:
                # Without a size, read() inflates everything first, whatever size was claimed.
                parts[member.filename] = part.read(member.file_size)
    tag_count = sum(part.count(b"<") for part in parts.values())
    if tag_count > MAX_XML_TAGS:
        raise too_much()
    return parts


def _check_claimed_size(members: list[zipfile.ZipInfo]) -> None:
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MB
        raise InputError(_("This workbook unpacks to over {limit} MB. Keep only the part you need.", limit=limit))
    if len(members) > MAX_PARTS:
        raise too_much()
