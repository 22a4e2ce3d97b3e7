"""The typed views that pages share: the frame around them, and the play screen with its parts."""
