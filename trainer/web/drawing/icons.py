"""The icons, as strokes on a 10 × 10 square. They are drawn, not typed, so that no font can change them."""

ICON_STROKES = {
    "right": "M2.4 5.3l1.8 1.8 3.4-4",
    "wrong": "M3 3l4 4M7 3l-4 4",
    "missed": "M5 2.5v5M2.5 5h5",
    "blocker": "M2.5 5h5",
    "goal": "M5 2.3v3.2M5 7.6v.01",
    "note": "M5 2.5v.01M5 4.6v3",
    "hint": "M3.4 3.7a1.6 1.6 0 1 1 2.4 1.4C5.3 5.4 5 5.6 5 6M5 7.8v.01",
    "tried": "M5 4.3a.7.7 0 1 0 .01 0",
    "person": "M5 1.8a1.5 1.5 0 1 0 .01 0M2 8.4a3 2.4 0 0 1 6 0",
    "star": "M5 1.2l1.1 2.5 2.7.3-2 1.8.6 2.7L5 7.1 2.6 8.5l.6-2.7-2-1.8 2.7-.3z",
    "more": "M2 5h.01M5 5h.01M8 5h.01",
    "sound": "M4 7.4V2.4l4-.8v5M4 7.4a1 1 0 1 1 0-.1M8 6.6a1 1 0 1 1 0-.1",
    "speech": "M1.5 2h7v4.5H5L3 8.3V6.5H1.5zM3.3 4.2h3.4",
    "bulb": "M3.9 6.8a2.7 2.7 0 1 1 2.2 0zM4.2 8.5h1.6",
    "eye": "M.8 5Q5 .6 9.2 5 5 9.4.8 5M5 4.2a.8.8 0 1 0 .01 0",
    "undo": "M3.5 1.8l-2 2 2 2M1.5 3.8h4.7a2.2 2.2 0 0 1 0 4.4H4",
    "send": "M1.2 4.8L8.8 1.4 7 8.6 4.6 6zM8.8 1.4L4.6 6v2.2l1-1.1",
    "key": "M3 3.2a1.8 1.8 0 1 0 .01 0M4.8 5H9v1.6M7.3 5v1.2",
    "erase": "M3.2 2.2H9v5.6H3.2L.8 5zM4.8 3.9l2.2 2.2M7 3.9L4.8 6.1",
}
# Two marks on the board borrow other icons.
ICON_STROKES["found"] = ICON_STROKES["right"]
ICON_STROKES["target"] = ICON_STROKES["hint"]
