"""The least OpenType font whose outlines are CID-keyed, as those for Chinese, Japanese and Korean are."""

from struct import pack


def index(*items):
    ends = [1]
    for item in items:
        ends.append(ends[-1] + len(item))
    return pack(">HB", len(items), 1) + bytes(ends) + b"".join(items) if items else b"\0\0"


def numbers(*values):
    return b"".join(pack(">Bh", 28, value) for value in values)


def outlines(cid):
    """Glyph 0 is empty, and glyph 1 a square."""
    move, line, end = b"\x15", b"\x05", b"\x0e"
    charset, selector, private = pack(">BH", 0, cid), bytes(3), numbers(1000) + b"\x14"
    glyphs = index(end, numbers(50, 0) + move + numbers(900, 0, 0, 900, -900, 0) + line + end)

    def head(start):
        selector_at = start + len(charset)
        glyphs_at = selector_at + len(selector)
        top = (numbers(391, 392, 0) + b"\x0c\x1e" + numbers(cid + 1) + b"\x0c\x22" + numbers(start) + b"\x0f"
               + numbers(selector_at) + b"\x0c\x25" + numbers(glyphs_at) + b"\x11"
               + numbers(glyphs_at + len(glyphs) + len(private)) + b"\x0c\x24")
        return b"\1\0\4\1" + index(b"Square") + index(top) + index(b"Adobe", b"Identity") + index()

    body = head(len(head(0))) + charset + selector + glyphs
    return body + private + index(numbers(len(private), len(body)) + b"\x12")


def cid_keyed_font(character, cid):
    name = "Square".encode("utf-16-be")
    tables = {
        b"CFF ": outlines(cid),
        b"cmap": pack(">4HI2H6I", 0, 1, 3, 10, 12, 12, 0, 28, 0, 1, ord(character), ord(character), 1),
        b"head": pack(">4I2H16x4h5H", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 1000, 900, 0, 8, 2, 0, 0),
        b"hhea": pack(">I2h26xH", 1 << 16, 900, -100, 2),
        b"hmtx": pack(">4H", 1000, 0, 1000, 50),
        b"maxp": pack(">IH", 0x5000, 2),
        b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 6, len(name), 0) + name,
    }
    directory, data = pack(">4s4H", b"OTTO", len(tables), 64, 2, 48), b""
    for tag, table in tables.items():
        directory += pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(data), len(table))
        data += table + bytes(-len(table) % 4)
    return directory + data
